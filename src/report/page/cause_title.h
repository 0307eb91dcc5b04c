#pragma once

#include <string>

namespace puyo {

struct CauseTitle {
  std::string text;        // safe to print
  bool is_mistake = true;  // not if it only kept the submission from being graded
};

// For an id from SubmissionResult::causes().
CauseTitle cause_title(const std::string& id);

}  // namespace puyo
