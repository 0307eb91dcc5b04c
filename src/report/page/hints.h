#pragma once

#include "results/run_result.h"

namespace puyo {

// How much a student is told. Each adds to the one before.
enum class Hints { none, board, step, line, fix };
inline constexpr std::array<std::string_view, 5> kHintNames{"none", "board", "step", "line", "fix"};

// Without all that these hints withhold, so that no rendering can leak it. Its notes and its
// diagnosis are in the current locale.
SubmissionResult within_hints(SubmissionResult result, Hints hints);
RunResult within_hints(RunResult result, Hints hints);

}  // namespace puyo
