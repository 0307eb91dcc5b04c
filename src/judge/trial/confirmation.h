// Each gives a failure as a fresh process shows it, or nothing if that does not fail the same way.
#pragma once

#include <optional>
#include <span>
#include <vector>

#include "judge/trial/smallest.h"
#include "results/counterexample.h"

namespace puyo {

// Shrinks the smallest of the failures that are like the first. While shrinking, a run counts as a
// hang after `timeout`.
std::optional<Counterexample> shrink_and_confirm(const Runners& runners,
                                                 const std::vector<Counterexample>& failures,
                                                 double timeout, Effort effort);

// Shrinks the first failure of a batch, and the batch.
std::optional<Counterexample> confirm_in_batch(const Runners& runners, std::span<const Board> batch,
                                               const Counterexample& seen);

}  // namespace puyo
