// Each gives the failure as a fresh process repeats it, or nothing if that does not fail alike.
#pragma once

#include <optional>
#include <span>
#include <vector>

#include "programs/running/entrant.h"
#include "results/counterexample.h"

namespace puyo {

std::optional<Counterexample> confirm(const Entrant& entrant, const Counterexample& seen);

// Shrinks the smallest of the failures that are like the first. While shrinking, a run counts as a
// hang after `quick_seconds`.
std::optional<Counterexample> shrink_and_confirm(const Entrant& entrant,
                                                 const std::vector<Counterexample>& failures,
                                                 double quick_seconds);

// Shrinks the first failure of a batch, and the batch.
std::optional<Counterexample> confirm_in_batch(const Entrant& entrant, std::span<const Board> batch,
                                               const Counterexample& seen);

// Far longer than the slowest pass took, and far shorter than the time limit.
double quick_limit(double time_limit, double slowest_pass);

}  // namespace puyo
