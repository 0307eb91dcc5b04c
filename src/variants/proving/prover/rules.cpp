#include "variants/proving/prover/rules.h"

#include <set>

namespace puyo::prover {
namespace {

using CellSet = std::set<int>;

// Each connected set of four cells that holds this one.
std::set<CellSet> find_fours(int cell) {
  std::set<CellSet> sets{{cell}};
  for (int size = 1; size < kGroupToPop; ++size) {
    std::set<CellSet> larger;
    for (const CellSet& set : sets) {
      for (const int member : set) {
        for (const auto& [up, right] : {std::pair(1, 0), {-1, 0}, {0, 1}, {0, -1}}) {
          const int height = member % kRows + up;
          const int column = member / kRows + right;
          CellSet grown = set;
          if (on_board(height, column) && grown.insert(column * kRows + height).second)
            larger.insert(grown);
        }
      }
    }
    sets = larger;
  }
  return sets;
}

const std::set<CellSet>& fours_with(int cell) {
  static const auto kFours = [] {
    std::array<std::set<CellSet>, kCells> all;
    for (int one = 0; one < kCells; ++one) all[one] = find_fours(one);
    return all;
  }();
  return kFours[cell];
}

}  // namespace

Boards::Boards(Circuit& circuit, Colours colours)
    : circuit_(circuit), colours_(std::move(colours)) {
  for (const int colour : colours_) possible_ |= staying(colour) | popping(colour);
}

Bit Boards::has(int board, int cell, unsigned values) const {
  return circuit_.input({static_cast<std::uint32_t>(board * kCells + cell),
                         static_cast<std::uint16_t>(values),
                         static_cast<std::uint16_t>(possible_)});
}

Word Boards::letter(int board, int cell) const {
  Word word = number(static_cast<char>(Cell::empty), 8);
  for (const int colour : colours_) {
    word = choose(circuit_, has(board, cell, staying(colour) | popping(colour)),
                  number(static_cast<char>(kColours[colour]), 8), word);
  }
  return word;
}

Word Boards::popping_cells(int board) const {
  Word cells(kCells);
  for (int cell = 0; cell < kCells; ++cell) cells[cell] = has(board, cell, kAnyPopping);
  return cells;
}

// These are built from their last variable to their first, which is quickest for a diagram.
Bit Boards::pops(int board) const { return circuit_.any(reversed(popping_cells(board))); }

Bit Boards::has_answer(int answer) const {
  Bit holds = ~pops(answer);
  for (int board = answer; board-- > 0;) holds = circuit_.both(holds, pops(board));
  return holds;
}

Bit Boards::can_be_one_game(int last_board) const {
  Bit holds = last_board == kLastBoard ? ~pops(kLastBoard) : kTrue;
  for (int board = last_board; board-- > 0;)
    holds = circuit_.both(holds, circuit_.either(pops(board), ~pops(board + 1)));
  return holds;
}

Bit Game::meaning(Test test) {
  if (test.variable >= Circuit::kFirstUnknown)
    return free_bits_(test.variable).negated_if(test.values == 0b01);
  if ((test.values & kEmpty) != 0) {
    test.values ^= test.possible;
    return ~meaning(test);
  }
  const int board = static_cast<int>(test.variable) / kCells;
  const int cell = static_cast<int>(test.variable) % kCells;
  Bit holds = kFalse;
  for (const int one : colours_) {
    const bool may_stay = (test.values & staying(one)) != 0;
    const bool may_pop = (test.values & popping(one)) != 0;
    if (!may_stay && !may_pop) continue;
    const Bit fate = may_stay && may_pop ? kTrue : pops(board, cell, one).negated_if(may_stay);
    holds = circuit_.either(holds, circuit_.both(colour(board, cell)[one], fate));
  }
  return holds;
}

Game::ByColour Game::colour(int board, int cell) {
  if (!cells_.contains({board, cell})) {
    if (board <= abstraction_.last_free_board) {
      choose_column(board, cell / kRows);
    } else {
      drop_column(board, cell / kRows);
    }
  }
  return cells_.at({board, cell});
}

// Whether the cell pops, given that it has this colour.
Bit Game::pops(int board, int cell, int own) {
  if (abstraction_.has_free_pops && board <= abstraction_.last_free_board)
    return free_bits_(free_bit(board, cell, kPopBit));
  if (const auto known = pops_.find({board, cell, own}); known != pops_.end()) return known->second;
  Bit in_any = kFalse;
  for (const CellSet& four : fours_with(cell)) {
    Bit alike = kTrue;
    for (const int other : four) {
      if (other != cell) alike = circuit_.both(alike, colour(board, other)[own]);
    }
    in_any = circuit_.either(in_any, alike);
  }
  return pops_[{board, cell, own}] = in_any;
}

// Whatever the free bits are, the column is settled, and every settled column can be had.
void Game::choose_column(int board, int column) {
  Bit is_filled = kTrue;
  for (int cell = column * kRows; cell < (column + 1) * kRows; ++cell) {
    is_filled = circuit_.both(is_filled, free_bits_(free_bit(board, cell, 0)));
    ByColour& chosen = cells_[{board, cell}];
    Bit needs_colour = is_filled;
    for (const int one : colours_) {
      const Bit takes = one == colours_.back() ? kTrue : free_bits_(free_bit(board, cell, 1 + one));
      chosen[one] = circuit_.both(needs_colour, takes);
      needs_colour = circuit_.both(needs_colour, ~takes);
    }
  }
}

// From the top down: a puyo that stays goes under those that were kept so far.
void Game::drop_column(int board, int column) {
  std::array<ByColour, kRows> pile{};
  for (int cell = (column + 1) * kRows - 1; cell >= column * kRows; --cell) {
    ByColour kept{};
    for (const int one : colours_) {
      const Bit is_there = colour(board - 1, cell)[one];
      if (is_there != kFalse) kept[one] = circuit_.both(is_there, ~pops(board - 1, cell, one));
    }
    const Bit stays = circuit_.any(kept);
    for (int height = kRows - 1; height >= 0; --height) {
      const ByColour& below = height > 0 ? pile[height - 1] : kept;
      for (const int one : colours_)
        pile[height][one] = circuit_.choose(stays, below[one], pile[height][one]);
    }
  }
  for (int height = 0; height < kRows; ++height)
    cells_[{board, column * kRows + height}] = pile[height];
}

}  // namespace puyo::prover
