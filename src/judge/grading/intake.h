#pragma once

#include <optional>
#include <string>

#include "judge/languages/program.h"
#include "judge/submissions/submissions.h"

namespace puyo {

// A submission read and built, forgiving only its file name, package, class name and encoding.
struct Intake {
  // Without a program, it has its verdict: CE, or SKIPPED.
  SubmissionResult result;
  Prepared prepared;
  std::string bytes;  // the user's own
};
Intake take_in(Builder& builder, const Submission& found);

// Why this machine cannot run the language, or nothing: its tools must exist, and build and run a
// trivial program. That takes a while, so it is asked only once something has failed.
std::optional<std::string> find_toolchain_problem(Builder& builder, const std::string& language);

// Turns the result into SKIPPED if there is such a problem, or if its first failure shows one.
bool skip_if_unrunnable(Builder& builder, SubmissionResult& result, const Cause& first_cause = {});

}  // namespace puyo
