#pragma once

#include <vector>

#include "programs/running/runner.h"
#include "results/counterexample.h"

namespace puyo {

// A failure that does not give the verdict gets one shrink.
enum class Effort { one_shrink, search };

// The smallest failure that can be found which is like these, all of one kind. It is not confirmed.
// A run counts as a hang after `timeout`.
Counterexample find_smallest(const Runners& runners, std::vector<Counterexample> starts,
                             double timeout, Effort effort);

}  // namespace puyo
