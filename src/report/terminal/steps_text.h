#pragma once

#include <string>

#include "engine/core/trace.h"
#include "report/terminal/style.h"

namespace puyo {

// One panel a step, with what pops marked, and then the final board.
std::string draw_steps(const Trace& trace, const Style& style);

// One line a step: "step 1: 4 R, 5 G pop; the rest falls".
std::string list_steps(const Trace& trace);

}  // namespace puyo
