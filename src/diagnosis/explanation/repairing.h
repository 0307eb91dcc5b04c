#pragma once

#include <span>

#include "judge/grading/intake.h"
#include "judge/trial/trial.h"

namespace puyo {

// After `conclude`, for a failure of logic in a language that can be edited: searches for a repair
// if the settings ask for one, and otherwise marks the result as one that it could be sought for.
// `boards` are those of the trial.
void seek_repair(Builder& builder, Intake& intake, const Trial& trial,
                 std::span<const Board> boards);

}  // namespace puyo
