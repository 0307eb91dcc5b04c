#pragma once

#include <string>

#include "engine/core/counterexample.h"

namespace puyo {

// "says 2", "crashes (signal 11)": one line that is safe to print.
std::string what_it_did(const Outcome& outcome);

// "the answer is 2, but it says 1"
std::string what_went_wrong(const Counterexample& found);

}  // namespace puyo
