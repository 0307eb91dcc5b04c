#include "search/shrink/shrink.h"

#include <algorithm>
#include <array>
#include <set>
#include <tuple>
#include <utility>
#include <vector>

#include "engine/solvers/bfs.h"
#include "search/generate/edits.h"
#include "search/shrink/failure.h"

namespace puyo {
namespace {

using Boards = std::vector<Board>;

Board with_first_of(const ColourSet& colours, const Board& board) {
  return recoloured(with_first_colours(board), colours.palette());
}

// Every accepted board is lower in this order, so shrinking ends.
auto complexity(const Board& board, const ColourSet& colours) {
  int distance = 0;
  for (int cell = 0; cell < kCells; ++cell) {
    if (board[cell] != Cell::empty) distance += cell % kColumns + (kRows - 1 - cell / kColumns);
  }
  return std::tuple(count_puyos(board), !is_settled(board), count_colours(board), distance,
                    board != with_first_of(colours, board));
}

template <class Predicate>
Board without(const Board& board, const Predicate& is_removed) {
  Board rest = board;
  for (int cell = 0; cell < kCells; ++cell) {
    if (is_removed(cell)) rest[cell] = Cell::empty;
  }
  return is_settled(board) ? settled(rest) : rest;
}

Boards large_cuts(const Board& board) {
  Boards cuts{Board{}, settled(board)};
  for (const Step& step : bfs::trace(board).steps) cuts.push_back(step.fallen);
  for (int row = 0; row < kRows; ++row) {
    cuts.push_back(without(board, [&](int cell) { return cell / kColumns <= row; }));
    cuts.push_back(without(board, [&](int cell) { return cell / kColumns >= row; }));
  }
  for (int column = 0; column < kColumns; ++column) {
    cuts.push_back(without(board, [&](int cell) { return cell % kColumns <= column; }));
    cuts.push_back(without(board, [&](int cell) { return cell % kColumns >= column; }));
  }
  return cuts;
}

Boards medium_cuts(const Board& board) {
  Boards cuts;
  for (int column = 0; column < kColumns; ++column) {
    cuts.push_back(without(board, [&](int cell) { return cell % kColumns == column; }));
    cuts.push_back(without_column(board, column));
  }
  for (int row = 0; row < kRows; ++row) {
    cuts.push_back(without(board, [&](int cell) { return cell / kColumns == row; }));
  }
  for (const Cell colour : kColours) {
    cuts.push_back(without(board, [&](int cell) { return board[cell] == colour; }));
  }
  for (const Group& group : find_groups(board)) {
    if (group.size() == 1) continue;
    cuts.push_back(
        without(board, [&](int cell) { return std::ranges::binary_search(group, cell); }));
  }
  return cuts;
}

Boards single_cuts(const Board& board) {
  Boards cuts;
  for (int gone = 0; gone < kCells; ++gone) {
    cuts.push_back(without(board, [&](int cell) { return cell == gone; }));
  }
  return cuts;
}

// Two puyos often go where neither can go alone, but there are many pairs.
Boards double_cuts(const Board& board) {
  constexpr int kMostPuyos = 24;
  Boards cuts;
  if (count_puyos(board) > kMostPuyos) return cuts;
  for (const Board& once : single_cuts(board)) {
    if (once == board) continue;
    const Boards twice = single_cuts(once);
    cuts.insert(cuts.end(), twice.begin(), twice.end());
  }
  return cuts;
}

Boards tidyings(const Board& board, const ColourSet& colours) {
  Boards tidier{mirrored(board), with_first_of(colours, board)};
  for (int column = 0; column < kColumns; ++column) tidier.push_back(without_column(board, column));
  for (std::size_t merged = 0; merged < kColours.size(); ++merged) {
    for (const Cell into : colours) {
      Palette palette = kColours;
      palette[merged] = into;
      tidier.push_back(recoloured(board, palette));
    }
  }
  return tidier;
}

class Shrinker {
 public:
  Shrinker(const Candidate& candidate, Counterexample found, const ShrinkBudget& budget,
           const ColourSet& colours)
      : candidate_(candidate), budget_(budget), colours_(colours), best_(std::move(found)) {}

  Counterexample run() {
    for (bool improved = true; improved;) {
      improved = false;
      for (const auto cuts : {large_cuts, medium_cuts, single_cuts}) {
        while (try_boards(cuts(best_.board))) improved = true;
      }
      while (try_boards(tidyings(best_.board, colours_))) improved = true;
      if (improved) continue;
      while (try_boards(double_cuts(best_.board))) improved = true;
    }
    const Boards cuts = single_cuts(best_.board);
    best_.minimal = std::ranges::all_of(
        cuts, [&](const Board& cut) { return cut == best_.board || passed_.contains(cut); });
    return best_;
  }

 private:
  // Takes the simplest of the boards that still fails, if any does.
  bool try_boards(const Boards& boards) {
    std::set<std::pair<decltype(complexity(Board{}, {})), Board>> ranked;
    const auto limit = complexity(best_.board, colours_);
    for (const Board& board : boards) {
      if (passed_.contains(board)) continue;
      if (const auto rank = complexity(board, colours_); rank < limit) ranked.emplace(rank, board);
    }
    for (auto next = ranked.begin(); next != ranked.end();) {
      if (asked_ >= budget_.boards || budget_.is_spent()) return false;
      Boards batch;
      while (next != ranked.end() &&
             batch.size() < std::min(budget_.batch, budget_.boards - asked_)) {
        batch.push_back((next++)->second);
      }
      if (ask(batch)) return true;
    }
    return false;
  }

  bool ask(const Boards& batch) {
    asked_ += batch.size();
    const std::vector<Outcome> outcomes = candidate_(batch);
    bool improved = false;
    for (std::size_t index = 0; index < batch.size(); ++index) {
      const auto failure = judge_outcome(batch[index], outcomes[index]);
      if (!failure || !failure->fails_like(best_)) {
        passed_.insert(batch[index]);
      } else if (!std::exchange(improved, true)) {
        best_ = *failure;
      }
    }
    return improved;
  }

  const Candidate& candidate_;
  const ShrinkBudget& budget_;
  ColourSet colours_;
  Counterexample best_;
  std::set<Board> passed_;  // or failed in another way
  std::size_t asked_ = 0;
};

}  // namespace

Counterexample shrink(const Candidate& candidate, Counterexample found, const ShrinkBudget& budget,
                      const ColourSet& colours) {
  return Shrinker(candidate, std::move(found), budget, colours).run();
}

}  // namespace puyo
