#pragma once

#include <string>
#include <vector>

#include "results/marks.h"

namespace puyo {

// A student, or else a submission that is nobody's.
struct Mark {
  std::string student;
  std::vector<const SubmissionResult*> submissions;
  const SubmissionResult* best = nullptr;
};

// In the order of the submissions. Of equally good files, one that is not late counts.
std::vector<Mark> marks_of(const RunResult& result);

}  // namespace puyo
