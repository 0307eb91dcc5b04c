// What a run with --skip-unchanged takes from its baseline.
#pragma once

#include <string>
#include <vector>

#include "judge/submissions/submission.h"
#include "programs/languages/builder.h"

namespace puyo {

// A digest of all that a verdict depends on: the source, the toolchain, the boards (`suite`), the
// settings and puyocheck itself.
std::string fingerprint(Builder& builder, const Submission& with_its_bytes,
                        const std::string& suite);

// Nothing that is left can tell that these have changed, so they are added to the paths.
Words with_projects_that_lost_a_file(Words paths, const RunResult& baseline);

// The baseline's entries for files that are still there, and that were not looked for.
std::vector<SubmissionResult> entries_to_carry(const RunResult& baseline, const Words& found,
                                               const Words& named);

bool is_on_disk(const std::string& path);

}  // namespace puyo
