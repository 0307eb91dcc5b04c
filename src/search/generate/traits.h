#pragma once

#include <array>
#include <string>
#include <string_view>

#include "engine/core/board.h"

namespace puyo {

// Something about how a board plays out that can be counted.
struct Trait {
  std::string_view name;
  // Ends "fails only when ...", with {} for the least measure. A trait whose measure is only ever
  // 0 or 1 has no {}.
  std::string_view phrase;
  int least_notable;  // a lower measure only says that something pops
};

enum TraitIndex {
  kChainLength,
  kGroupsInAStep,
  kColoursInAStep,
  kSameColourGroups,
  kGroupSize,
  kPoppedInAStep,
  kGapsInAColumn,
  kFallDistance,
  kColumnHeight,
  kPuyoCount,
  kColourCount,
  kAnythingPops,
  kNothingPops,
  kAnythingFalls,
  kNothingFallsAfterAPop,
  kGroupBranches,
  kGroupHasSquare,
  kBoardEndsEmpty,
  kTopRowPops,
  kTopRowFalls,
  kBottomRowPops,
  kLeftColumnPops,
  kRightColumnPops,
  kRedPops,  // then the other colours, in the order of kColours
  kTraitCount = kRedPops + kColours.size(),
};

extern const std::array<Trait, kTraitCount> kTraits;

// Each is the most that occurs as the board is played, from 0 to kCells.
using Measures = std::array<int, kTraitCount>;
Measures measure_traits(const Board& board);

std::string trait_phrase(const Trait& trait, int least);

}  // namespace puyo
