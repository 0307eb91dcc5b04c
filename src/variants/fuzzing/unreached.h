#pragma once

#include <optional>
#include <span>
#include <string>

#include "judge/grading/intake.h"

namespace puyo {

// Replays the boards on a build with gcov, and says which lines none of them reaches. Nothing if
// that cannot be found out.
std::optional<std::string> unreached_lines(Builder& builder, const Intake& intake,
                                           std::span<const Board> boards);

}  // namespace puyo
