#pragma once

#include <string>

#include "results/counterexample.h"

namespace puyo {

// What was seen inside the program, in a sentence that is safe to print; or nothing.
std::string observation_text(const Counterexample& found);

}  // namespace puyo
