#include "variants/proving/exhaustive.h"

#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <atomic>

#include "base/jobs/jobs.h"
#include "variants/fuzzing/suspects.h"

namespace puyo {
namespace {

// A family of boards, in which only the first colour can pop at first.
struct Family {
  std::uint64_t size;
  std::function<Board(std::uint64_t)> board;
};

// How the colour changes down a column.
struct Stripes {
  int height = 1;
  int shift = 0;
};
// Even in two colours, any two rows differ in one of these. So no swap in a column hides in all.
constexpr std::array<Stripes, 4> kStripes{{{1, 0}, {2, 0}, {3, 0}, {3, 1}}};

// Full, with no group of four.
Board background(const ColourSet& colours, Stripes stripes = {}) {
  Board board;
  for (int cell = 0; cell < kCells; ++cell) {
    const int stripe = (cell / kColumns + stripes.shift) / stripes.height;
    board[cell] = colours[1 + (stripe + cell % kColumns) % (colours.size() - 1)];
  }
  return board;
}

// Rows of four pop at the left or at the right, so each column loses each set of its rows.
Family falls(const ColourSet& colours) {
  constexpr std::uint64_t kBoardsOfASet = 2 * kStripes.size();
  return {kBoardsOfASet << kRows, [=](std::uint64_t index) {
            Board board = background(colours, kStripes[index / 2 % kStripes.size()]);
            const int first = index % 2 == 0 ? 0 : kColumns - kGroupToPop;
            for (int row = 0; row < kRows; ++row) {
              if ((index / kBoardsOfASet >> row & 1) != 0)
                std::fill_n(&board.at(row, first), kGroupToPop, colours[0]);
            }
            return board;
          }};
}

// Each cell within so many moves has the centre's colour, or another.
Family neighbourhoods(const ColourSet& colours, int centre, int moves) {
  std::vector<int> near;
  for (int cell = 0; cell < kCells; ++cell) {
    const int distance = std::abs(cell / kColumns - centre / kColumns) +
                         std::abs(cell % kColumns - centre % kColumns);
    if (distance > 0 && distance <= moves) near.push_back(cell);
  }
  Board start = background(colours);
  start[centre] = colours[0];
  return {std::uint64_t{1} << near.size(), [=](std::uint64_t index) {
            Board board = start;
            for (std::size_t place = 0; place < near.size(); ++place) {
              if ((index >> place & 1) != 0) board[near[place]] = start[centre];
            }
            return board;
          }};
}

class Tester {
 public:
  Tester(const Program& variant, Findings& findings, std::chrono::steady_clock::time_point deadline)
      : variant_(variant), findings_(findings), deadline_(deadline) {}

  std::uint64_t boards() const { return boards_; }

  bool has_step() {
    return with_variant([](KeptVariant& kept) {
      const auto answers = kept.ask(std::array<Board, 1>{});
      return answers && !answers->steps.empty();
    });
  }

  bool passes(const Family& family) {
    constexpr std::size_t kBatch = KeptVariant::kMostBoards;
    parallel_for_each((family.size + kBatch - 1) / kBatch, [&](std::size_t batch) {
      if (std::chrono::steady_clock::now() > deadline_) is_over_ = true;
      if (is_over_) return;
      std::vector<Board> boards(std::min<std::uint64_t>(kBatch, family.size - batch * kBatch));
      for (std::size_t index = 0; index < boards.size(); ++index)
        boards[index] = family.board(batch * kBatch + index);
      if (with_variant([&](KeptVariant& kept) { return passes_batch(kept, boards, findings_); })) {
        boards_ += boards.size();
      } else {
        is_over_ = true;
      }
    });
    return !is_over_;
  }

  // How many cells pass, from those with the fewest boards on.
  int count_passing_cells(const ColourSet& colours, int moves) {
    std::vector<Family> families;
    families.reserve(kCells);
    for (int cell = 0; cell < kCells; ++cell)
      families.push_back(neighbourhoods(colours, cell, moves));
    std::ranges::sort(families, {}, &Family::size);
    int count = 0;
    while (count < kCells && passes(families[count])) ++count;
    return count;
  }

 private:
  bool with_variant(const std::function<bool(KeptVariant&)>& use) {
    return pool_.lend(use, variant_, KeptVariant::Calls::every_first_step);
  }

  const Program& variant_;
  Findings& findings_;
  std::chrono::steady_clock::time_point deadline_;
  Pool<KeptVariant> pool_;
  std::atomic<bool> is_over_ = false;
  std::atomic<std::uint64_t> boards_ = 0;
};

}  // namespace

Coverage test_exhaustively(const Program& variant, const ColourSet& colours, Findings& findings,
                           std::chrono::steady_clock::time_point deadline) {
  // One colour pops, and it takes two to fill a board that does not.
  if (colours.size() < 3) return {};
  Tester tester(variant, findings, deadline);
  std::vector<std::string> sentences;
  if (tester.passes(falls(colours))) {
    sentences.push_back(fmt::format(
        "The fall: full boards on which each column loses each of the 4,096 sets of its rows. {}",
        tester.has_step()
            ? "That covers a fall in puyo_step that looks neither at colours nor at other columns."
            : "There is no puyo_step, so these tests compared only the answers."));
  }
  const auto sentence = [&](int cells, const char* moves) {
    return fmt::format(
        "Groups: for {} of the 72 cells, every pattern of {} and other colours within {} moves of "
        "it, on a full board.",
        cells == kCells ? "each" : std::to_string(cells), static_cast<char>(colours[0]), moves);
  };
  if (const int cells = tester.count_passing_cells(colours, 2))
    sentences.push_back(sentence(cells, "two"));
  if (const int cells = tester.count_passing_cells(colours, 3)) {
    sentences.push_back(sentence(cells, "three") +
                        " The rules need no more to tell whether a cell pops." +
                        (cells < kCells ? " A longer --time covers more cells." : ""));
  }
  return {tester.boards(), sentences};
}

}  // namespace puyo
