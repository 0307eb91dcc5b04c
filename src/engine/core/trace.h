#pragma once

#include <vector>

#include "engine/core/board.h"

namespace puyo {

struct Step {
  Board popped;  // with holes where the groups were
  Board fallen;
  bool operator==(const Step&) const = default;
};

struct Trace {
  Board start;
  std::vector<Step> steps;

  int chains() const { return static_cast<int>(steps.size()); }
  // The board on which the step of this index begins; past the last step, the final board.
  const Board& before(int index) const { return index == 0 ? start : steps[index - 1].fallen; }
  const Board& final_board() const { return before(chains()); }
  bool operator==(const Trace&) const = default;
};

// Where a board ends up, without the steps between.
struct Ending {
  int chains = 0;
  Board board;
  bool operator==(const Ending&) const = default;
};

// A wrong solver may never run out of things to pop, so every chain is cut off here.
inline constexpr int kStepLimit = 2 * kMaxChains;

}  // namespace puyo
