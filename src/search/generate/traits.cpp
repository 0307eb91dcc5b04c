#include "search/generate/traits.h"

#include <algorithm>

#include "search/generate/edits.h"

namespace puyo {

const std::array<Trait, kTraitCount> kTraits{{
    {"chain-length", "the chain has {} or more steps", 2},
    {"groups-in-a-step", "{} or more groups pop in one step", 2},
    {"colours-in-a-step", "{} or more colours pop in one step", 2},
    {"same-colour-groups", "{} or more groups of one colour pop in one step", 2},
    {"group-size", "a group has {} or more puyos", 5},
    {"popped-in-a-step", "{} or more puyos pop in one step", 5},
    {"gaps-in-a-column", "a column has {} or more gaps to close", 2},
    {"fall-distance", "a puyo falls {} or more rows", 2},
    {"column-height", "a column is {} or more puyos high", 2},
    {"puyo-count", "the board has {} or more puyos", 5},
    {"colour-count", "the board has {} or more colours", 2},
    {"anything-pops", "something pops", 1},
    {"nothing-pops", "no group pops", 1},
    {"anything-falls", "a puyo falls", 1},
    {"nothing-falls", "a pop leaves nothing to fall", 1},
    {"group-branches", "a group branches, as a T does", 1},
    {"group-has-square", "a group holds a 2x2 square", 1},
    {"board-ends-empty", "the board ends up empty", 1},
    {"top-row-pops", "a puyo pops in the top row", 1},
    {"top-row-falls", "a puyo falls from the top row", 1},
    {"bottom-row-pops", "a puyo pops in the bottom row", 1},
    {"left-column-pops", "a puyo pops in the leftmost column", 1},
    {"right-column-pops", "a puyo pops in the rightmost column", 1},
    {"red-pops", "a group of R pops", 1},
    {"green-pops", "a group of G pops", 1},
    {"blue-pops", "a group of B pops", 1},
    {"purple-pops", "a group of P pops", 1},
    {"yellow-pops", "a group of Y pops", 1},
}};

namespace {

void see(Measures& most, int trait, int measure) { most[trait] = std::max(most[trait], measure); }

void measure_puyo(const Board& board, int cell, Measures& most) {
  const auto is_same = [&](int other) { return board[other] == board[cell]; };
  const int row = cell / kColumns;
  const int column = cell % kColumns;
  see(most, kGroupBranches, std::ranges::count_if(neighbours(cell), is_same) >= 3);
  see(most, kGroupHasSquare,
      row > 0 && column > 0 && is_same(cell - 1) && is_same(cell - kColumns) &&
          is_same(cell - kColumns - 1));
  see(most, kTopRowPops, row == 0);
  see(most, kBottomRowPops, row == kRows - 1);
  see(most, kLeftColumnPops, column == 0);
  see(most, kRightColumnPops, column == kColumns - 1);
}

void measure_pops(const Board& before, const Step& step, Measures& most) {
  Board gone;
  for (int cell = 0; cell < kCells; ++cell) {
    if (before[cell] == step.popped[cell]) continue;
    gone[cell] = before[cell];
    measure_puyo(before, cell, most);
  }
  const std::vector<Group> groups = find_groups(gone);
  std::array<int, kColours.size()> groups_by_colour{};
  for (const Group& group : groups) {
    const int colour = colour_index(gone[group[0]]);
    see(most, kSameColourGroups, ++groups_by_colour[colour]);
    see(most, kRedPops + colour, 1);
    see(most, kGroupSize, static_cast<int>(group.size()));
  }
  see(most, kGroupsInAStep, static_cast<int>(groups.size()));
  see(most, kColoursInAStep, count_colours(gone));
  see(most, kPoppedInAStep, count_puyos(gone));
}

void measure_falls(const Step& step, Measures& most) {
  see(most, step.popped == step.fallen ? kNothingFallsAfterAPop : kAnythingFalls, 1);
  for (int column = 0; column < kColumns; ++column) {
    const ColumnFall fall = measure_fall(step.popped, column);
    see(most, kGapsInAColumn, fall.gaps);
    see(most, kFallDistance, fall.distance);
    see(most, kTopRowFalls, fall.distance > 0 && step.popped.at(0, column) != Cell::empty);
  }
}

}  // namespace

ColumnFall measure_fall(const Board& popped, int column) {
  ColumnFall fall;
  bool under_puyo = false;
  for (int row = 0; row < kRows; ++row) {
    if (popped.at(row, column) != Cell::empty) {
      under_puyo = true;
    } else if (under_puyo) {
      ++fall.distance;
      fall.gaps += popped.at(row - 1, column) != Cell::empty ? 1 : 0;
    }
  }
  return fall;
}

Measures measure_traits(const Trace& trace) {
  Measures most{};
  see(most, kChainLength, trace.chains());
  see(most, trace.chains() > 0 ? kAnythingPops : kNothingPops, 1);
  see(most, kColumnHeight, kRows - top_row(trace.start));
  see(most, kPuyoCount, count_puyos(trace.start));
  see(most, kColourCount, count_colours(trace.start));
  see(most, kBoardEndsEmpty, trace.final_board() == Board{});
  for (int index = 0; index < trace.chains(); ++index) {
    measure_pops(trace.before(index), trace.steps[index], most);
    measure_falls(trace.steps[index], most);
  }
  return most;
}

std::string trait_phrase(const Trait& trait, int least) {
  std::string phrase(trait.phrase);
  const std::size_t slot = phrase.find("{}");
  return slot == std::string::npos ? phrase : phrase.replace(slot, 2, std::to_string(least));
}

}  // namespace puyo
