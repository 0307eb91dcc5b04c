// What the judge leaves to chance: Python's hash seed, and what memory holds before it is set. A
// program that leans on either may pass here and fail there, so both are varied.
#pragma once

#include <span>

#include "judge/grading/intake.h"

namespace puyo {

// After a trial on these boards. If the program leans on chance, this adds a note. It may replace
// the trial, with one under a setting that fails or one in fresh processes.
void look_for_chance(Builder& builder, Intake& intake, std::span<const Board> boards,
                     const TrialPlan& plan, Trial& trial);

}  // namespace puyo
