#pragma once

#include <cstddef>
#include <functional>

#include "engine/core/candidate.h"
#include "engine/core/colour_set.h"
#include "results/counterexample.h"

namespace puyo {

struct ShrinkBudget {
  std::size_t boards = 20'000;
  // Boards asked at once. Those after the first that fails are wasted.
  std::size_t batch = 16;
  std::function<bool()> is_spent = [] { return false; };
};

// A simpler board on which the candidate fails in the same way: fewer puyos, then fewer colours,
// then nearer the bottom left corner. A settled board stays settled, and one in
// these colours stays in them.
Counterexample shrink(const Candidate& candidate, Counterexample found,
                      const ShrinkBudget& budget = {}, const ColourSet& colours = {});

// Shrinks a failure on board `index`. If the board fails only in a batch, the smallest batch found
// is part of the counterexample. Nothing if the failure does not happen again.
std::optional<Counterexample> shrink_in_batch(const Candidate& variant, std::vector<Board> batch,
                                              std::size_t index, const ColourSet& colours = {});

}  // namespace puyo
