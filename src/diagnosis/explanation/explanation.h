#pragma once

#include <span>

#include "judge/grading/intake.h"

namespace puyo {

// Adds the reasons to a verdict, for grade and fuzz alike: what watching saw, the place of the
// mistake, the known fault, a repair and the sanitizers' notes, as the settings allow. `boards` are
// those of the trial.
void explain_verdict(Builder& builder, Intake& intake, const Trial& trial,
                     std::span<const Board> boards);

}  // namespace puyo
