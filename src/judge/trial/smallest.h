#pragma once

#include <vector>

#include "programs/running/entrant.h"
#include "results/counterexample.h"

namespace puyo {

// The smallest failure that can be found which is like these, all of one kind. It is not confirmed.
// A run counts as a hang after `quick_seconds`.
Counterexample find_smallest(const Entrant& entrant, std::vector<Counterexample> starts,
                             double quick_seconds);

}  // namespace puyo
