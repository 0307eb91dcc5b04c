#include "search/generate/traits.h"

#include <algorithm>
#include <functional>
#include <numeric>

#include "search/generate/cell_set.h"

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

using ColourSets = std::array<CellSet, kColours.size()>;

constexpr CellSet kTopRowCells = kFloor << (kRows - 1);
constexpr CellSet kLeftColumn = (1U << kRows) - 1;
constexpr CellSet kRightColumn = kLeftColumn << (kColumnBits * (kColumns - 1));

ColourSets colour_sets_of(const Board& board) {
  static constexpr auto kIndexOfLetter = [] {
    std::array<std::uint8_t, 256> indices{};
    for (std::size_t index = 0; index < kCellLetters.size(); ++index)
      indices[static_cast<std::uint8_t>(kCellLetters[index])] = static_cast<std::uint8_t>(index);
    return indices;
  }();
  std::array<std::array<std::uint16_t, sizeof(CellSet) / 2>, kCellLetters.size()> columns{};
  for (int row = 0; row < kRows; ++row) {
    for (int column = 0; column < kColumns; ++column)
      columns[kIndexOfLetter[static_cast<std::uint8_t>(board.at(row, column))]][column] |=
          1U << (kRows - 1 - row);
  }
  ColourSets colours{};
  for (std::size_t colour = 0; colour < colours.size(); ++colour)
    colours[colour] = std::bit_cast<CellSet>(columns[colour + 1]);
  return colours;
}

CellSet union_of(const ColourSets& colours) {
  return std::reduce(colours.begin(), colours.end(), CellSet{0}, std::bit_or{});
}

// A group has four puyos if one of them has three neighbours in it, or two that are joined have
// two.
CellSet measure_pops_of(CellSet cells, int colour, Measures& most) {
  const CellSet up = cells & cells >> 1;
  const CellSet down = cells & cells << 1;
  const CellSet right = cells & cells >> kColumnBits;
  const CellSet left = cells & cells << kColumnBits;
  const CellSet three = (up & down & (left | right)) | (left & right & (up | down));
  const CellSet two = (up & down) | (left & right) | ((up | down) & (left | right));
  const CellSet inner = three | (two & touching(two));
  if (inner == 0) return 0;
  const CellSet popping = cells & (inner | touching(inner));
  see(most, kRedPops + colour, 1);
  see(most, kGroupBranches, three != 0);
  see(most, kGroupHasSquare, (up & up >> kColumnBits) != 0);
  return popping;
}

int measure_groups(CellSet popping, Measures& most) {
  int groups = 0;
  for (; popping != 0; ++groups) {
    CellSet group = popping & -popping;
    for (CellSet before = 0; group != before;) {
      before = group;
      group |= touching(group) & popping;
    }
    see(most, kGroupSize, count_cells(group));
    popping ^= group;
  }
  see(most, kSameColourGroups, groups);
  return groups;
}

// Returns whether anything pops.
bool pop_and_measure(ColourSets& colours, Measures& most) {
  CellSet gone = 0;
  int groups = 0;
  int popping_colours = 0;
  for (int colour = 0; CellSet & cells : colours) {
    const CellSet popping = measure_pops_of(cells, colour++, most);
    if (popping == 0) continue;
    groups += measure_groups(popping, most);
    ++popping_colours;
    gone |= popping;
    cells ^= popping;
  }
  if (gone == 0) return false;
  see(most, kGroupsInAStep, groups);
  see(most, kColoursInAStep, popping_colours);
  see(most, kPoppedInAStep, count_cells(gone));
  see(most, kTopRowPops, (gone & kTopRowCells) != 0);
  see(most, kBottomRowPops, (gone & kFloor) != 0);
  see(most, kLeftColumnPops, (gone & kLeftColumn) != 0);
  see(most, kRightColumnPops, (gone & kRightColumn) != 0);
  return true;
}

// In each round, all that is above the lowest hole of a column goes down one row.
void fall_and_measure(ColourSets& colours, Measures& most) {
  CellSet filled = union_of(colours);
  const CellSet gap_tops = ~filled & filled >> 1 & kWholeBoard;
  int rounds = 0;
  for (CellSet falling = 0; (falling = filled & (filled + kFloor)) != 0; ++rounds) {
    see(most, kTopRowFalls, (falling & kTopRowCells) != 0);
    for (CellSet& cells : colours) cells = (cells & ~falling) | (cells & falling) >> 1;
    filled = (filled ^ falling) | falling >> 1;
  }
  see(most, rounds == 0 ? kNothingFallsAfterAPop : kAnythingFalls, 1);
  see(most, kFallDistance, rounds);
  for (int column = 0; rounds > 0 && column < kColumns; ++column)
    see(most, kGapsInAColumn, std::popcount(column_of(gap_tops, column)));
}

}  // namespace

Measures measure_traits(const Board& board) {
  Measures most{};
  ColourSets colours = colour_sets_of(board);
  const CellSet filled = union_of(colours);
  most[kPuyoCount] = count_cells(filled);
  most[kColourCount] = static_cast<int>(colours.size() - std::ranges::count(colours, 0));
  for (int column = 0; column < kColumns; ++column)
    see(most, kColumnHeight, static_cast<int>(std::bit_width(column_of(filled, column))));
  for (; pop_and_measure(colours, most); ++most[kChainLength]) fall_and_measure(colours, most);
  most[most[kChainLength] > 0 ? kAnythingPops : kNothingPops] = 1;
  most[kBoardEndsEmpty] = union_of(colours) == 0 ? 1 : 0;
  return most;
}

std::string trait_phrase(const Trait& trait, int least) {
  std::string phrase(trait.phrase);
  const std::size_t slot = phrase.find("{}");
  return slot == std::string::npos ? phrase : phrase.replace(slot, 2, std::to_string(least));
}

}  // namespace puyo
