// The last stage of finding submissions: which files are graded, and with which others.
#pragma once

#include <vector>

#include "judge/submissions/owners.h"
#include "judge/submissions/submission.h"
#include "programs/languages/builder.h"

namespace puyo {

struct FoundPrograms {
  // A student with no file to grade has one with an obstacle, so that nobody is missing.
  std::vector<Submission> submissions;
  // The paths that were passed over.
  Words archives, links, tool_files, unknown_files;
};

// Throws InputError if the user has named a file that cannot be graded.
FoundPrograms find_programs(Builder& builder, const std::vector<OwnedFile>& files,
                            const Selection& selection);

}  // namespace puyo
