#pragma once

#include <optional>
#include <string>

#include "judge/submissions/submissions.h"
#include "judge/trial/trial.h"
#include "programs/languages/program.h"

namespace puyo {

// A submission read and built, forgiving only its file name, package, class name and encoding.
struct Intake {
  // Without a program, it has its verdict: CE, or SKIPPED.
  SubmissionResult result;
  Prepared prepared;
  Submission submission;         // with the user's own bytes
  bool is_logic_hidden = false;  // by a cause that --lenient would work around
  bool reads_the_board = true;   // not if that cause is a file which it reads in its place

  // Of a file of the project, or for any other name, of the submission.
  std::string path_of(const std::string& name) const;
  const std::string& bytes_of(const std::string& name) const;
  // A compiler's or a runtime's messages, with the user's name for a lone source in place of ours.
  std::string with_own_name(std::string messages) const;
};
// Who and what it is, and no verdict yet.
SubmissionResult result_for(const Submission& with_its_bytes);
Intake take_in(Builder& builder, const Submission& found);

// Why this machine cannot run the language, or nothing: its tools must exist, and build and run a
// trivial program. That takes a while, so it is asked only once something has failed.
std::optional<std::string> find_toolchain_problem(Builder& builder, const std::string& language);

// Adds a note if these errors ask for a file that lies beside it, and was not built with it.
void note_other_files(const Submission& submission, const std::string& errors,
                      SubmissionResult& result);

// Turns the result into SKIPPED, with this note alone.
void skip(SubmissionResult& result, Note why);

// Before a submission is failed: skips it, and says so, if the machine may be to blame instead.
// That is a missing or broken toolchain, or a limit below the judge's that could explain a failure.
bool skip_if_machine_is_to_blame(Builder& builder, Intake& intake, const Trial& trial);

}  // namespace puyo
