#pragma once

#include <optional>

#include "results/run_result.h"

namespace puyo {

// From 0 to 100, rounded down to a tenth, and 100 only for AC. Nothing if the machine could not
// grade it, or it failed in a run that did not ask for scores.
std::optional<double> score_of(const SubmissionResult& submission);

// A share from 0 to 1, rounded down likewise.
int percent_of(double share);

}  // namespace puyo
