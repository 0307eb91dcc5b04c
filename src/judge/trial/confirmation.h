#pragma once

#include <vector>

#include "engine/core/counterexample.h"
#include "judge/running/runner.h"

namespace puyo {

struct Confirmation {
  Counterexample counterexample;
  bool holds = false;  // a fresh process failed in the same way
};

// Shrinks, with `runner`, the smallest of the failures that are like the first, and has a fresh
// process repeat the result. While shrinking, a run counts as a hang after `quick_seconds`.
Confirmation shrink_and_confirm(Builder& builder, const Program& program, Runner& runner,
                                const std::vector<Counterexample>& failures, double quick_seconds);

// Far longer than the slowest pass took, and far shorter than the time limit.
double quick_limit(const Program& program, double slowest_pass);

}  // namespace puyo
