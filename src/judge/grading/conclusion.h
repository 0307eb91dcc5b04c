#pragma once

#include "judge/grading/intake.h"
#include "judge/trial/trial.h"

namespace puyo {

// If a failure has causes that are not logic, adds a note on each to the result.
void note_other_causes(Builder& builder, Intake& intake, const Board& failing_board);

// Turns the trial of a built submission into its verdict, for grade and fuzz alike.
void conclude(Intake& intake, const Trial& trial);

}  // namespace puyo
