#pragma once

#include <optional>
#include <string>
#include <vector>

#include "results/run_result.h"

namespace puyo {

// From 0 to 100, rounded down to a tenth, and 100 only for AC. Nothing if the machine could not
// grade it, or it failed in a run that did not ask for scores.
std::optional<double> score_of(const SubmissionResult& submission);

// A student, or else a submission that is nobody's.
struct Mark {
  std::string student;
  std::vector<const SubmissionResult*> submissions;
  const SubmissionResult* best = nullptr;
};

// In the order of the submissions. Of equally good files, one that is not late counts.
std::vector<Mark> marks_of(const RunResult& result);

}  // namespace puyo
