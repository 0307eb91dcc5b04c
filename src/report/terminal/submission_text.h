#pragma once

#include <string>

#include "report/terminal/style.h"
#include "results/run_result.h"

namespace puyo {

// All that is known of one submission.
std::string submission_text(const SubmissionResult& submission, const Style& style);

// What is needed to act on it: the first finding and its best place, and no drawings.
std::string brief_text(const SubmissionResult& submission, const Style& style);

// One line: why it has its verdict.
std::string headline(const SubmissionResult& submission);

// Empty unless it was stopped for its failures.
std::string why_grading_stopped(const SubmissionResult& submission);

std::string painted(Verdict verdict, const Style& style);

}  // namespace puyo
