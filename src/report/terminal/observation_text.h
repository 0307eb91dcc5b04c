#pragma once

#include <string>

#include "results/counterexample.h"

namespace puyo {

// What was seen inside the program, in a sentence or two that are safe to print; or nothing.
std::string observation_text(const Counterexample& found);

}  // namespace puyo
