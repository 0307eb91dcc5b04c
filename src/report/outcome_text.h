#pragma once

#include <string>

#include "core/candidate.h"

namespace puyo {

// "says 2", "crashes (signal 11)": one line that is safe to print.
std::string what_it_did(const Outcome& outcome);

}  // namespace puyo
