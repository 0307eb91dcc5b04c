// docs/testing.md says what these cover.
#include <cstdlib>

#include "base/jobs/jobs.h"
#include "engine/solvers/simd_kernel.h"
#include "search/generate/cell_set.h"
#include "search/generate/edits.h"
#include "support/boards.h"

namespace puyo {
namespace {

// Over two digits, the puyos of a column spell their own places, so no swap can hide.
bool falls_right_on_every_column(const Solver& solver) {
  for (unsigned occupancy = 0; occupancy < 1U << kRows; ++occupancy) {
    for (const int digit : {1, 5}) {
      Board start;
      Board expected;
      for (int column = 0; column < kColumns; ++column) {
        // Odd multiples: each column goes through every occupancy, beside different neighbours.
        const unsigned filled = occupancy * (2U * column + 1) % (1U << kRows);
        for (int row = kRows - 1, floor = kRows - 1; row >= 0; --row) {
          if ((filled >> row & 1U) == 0) continue;
          start.at(row, column) = expected.at(floor--, column) = kColours[row / digit % 5];
        }
      }
      solver.fall(start);
      if (start != expected) return false;
    }
  }
  return true;
}

TEST(Exhaustive, GravityOnEveryOccupancyOfAColumn) {
  for (const Solver& solver : every_solver()) {
    EXPECT_TRUE(falls_right_on_every_column(solver)) << solver.name;
  }
  EXPECT_FALSE(falls_right_on_every_column(faulty_solver("falls-at-most-seven")));
}

void expect_joins(SimdTarget target, int cell, int other, Cell first, Cell second) {
  Board pair;
  pair[cell] = first;
  pair[other] = second;
  PackedBoards boards({&pair, 1});
  simd::apply(target, simd::Part::joins, boards);
  PackedBoard expected{};
  if (first == second && first != Cell::empty) {
    const auto bit = static_cast<std::uint16_t>(1U << (kTopRowBit + cell / kColumns));
    const int column = cell % kColumns;
    if (other < cell) expected[word_index(0, column)] = bit;
    if (other > cell && column < kFolds) expected[word_index(1, column)] = bit;
    if (other > cell && column + 1 >= kFolds) expected[word_index(1, column + 1)] = bit;
  }
  EXPECT_EQ(boards.get(0), expected) << target_name(target) << '\n' << board_text(pair);
}

TEST(Exhaustive, SimdJoinsOnEveryPairOfCellValues) {
  for (const SimdTarget target : available_targets()) {
    for (int cell = 0; cell < kCells; ++cell) {
      for (const int other : neighbours(cell)) {
        if (other != cell - kColumns && other != cell + 1) continue;
        for (std::size_t pair = 0; pair < 36; ++pair) {
          expect_joins(target, cell, other, static_cast<Cell>(kCellLetters[pair / 6]),
                       static_cast<Cell>(kCellLetters[pair % 6]));
        }
      }
    }
  }
}

// Here a CellSet's height stands for the row. The cell is R, and every other cell R or G.
std::uint64_t count_wrong_pops(int row, int column, int group_to_pop) {
  constexpr std::size_t kAtOnce = 512;
  const CellSet centre = cell_at(column, row);
  CellSet near = centre;
  for (int moves = 0; moves < 3; ++moves) near |= touching(near);
  near &= ~centre;

  const std::vector<SimdTarget> targets = available_targets();
  PackedBoards boards;
  boards.resize(kAtOnce);
  PackedBoards popped;
  std::uint64_t wrong = 0;
  CellSet pattern = 0;
  do {
    std::array<bool, kAtOnce> pops{};
    for (std::size_t index = 0; index < kAtOnce; ++index, pattern = (pattern - near) & near) {
      const CellSet red = pattern | centre;
      PackedBoard packed{};
      for (int c = 0; c < kColumns; ++c) {
        packed[word_index(0, c)] = column_of(red << kTopRowBit, c);
        packed[word_index(1, c)] = column_of((kWholeBoard & ~red) << kTopRowBit, c);
      }
      boards.set(index, packed);
      CellSet group = centre;
      for (int moves = 0; moves < 3; ++moves) group |= touching(group) & red;
      pops[index] = count_cells(group) >= group_to_pop;
    }
    for (const SimdTarget target : targets) {
      popped = boards;
      simd::apply(target, simd::Part::pop, popped);
      for (std::size_t index = 0; index < kAtOnce; ++index) {
        const int at = word_index(0, column);
        const unsigned word =
            popped.lanes(index)[at / 2 * PackedBoards::kTileBoards] >> at % 2 * 16;
        wrong += ((word >> (kTopRowBit + row) & 1U) == 0) == pops[index] ? 0 : 1;
      }
    }
  } while (pattern != 0);
  return wrong;
}

TEST(SlowExhaustive, SimdPopRuleOnEveryPatternWithinThreeMovesOfEveryCell) {
  std::vector<std::uint64_t> wrong(kCells, 1);
  parallel_for_each(kCells, [&](std::size_t cell) {
    wrong[cell] = count_wrong_pops(static_cast<int>(cell) / kColumns,
                                   static_cast<int>(cell) % kColumns, kGroupToPop);
  });
  EXPECT_EQ(wrong, std::vector<std::uint64_t>(kCells, 0));
}

TEST(Exhaustive, ThePopRuleTestNoticesAnotherThreshold) {
  EXPECT_EQ(count_wrong_pops(0, 0, kGroupToPop), 0U);
  EXPECT_GT(count_wrong_pops(0, 0, kGroupToPop + 1), 0U);
}

}  // namespace
}  // namespace puyo
