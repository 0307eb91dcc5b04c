// How files become submissions, in four stages: `listing` says what lies at each path, `layouts`
// how the names there tell whose work it is, `owners` whose each file is, and `programs` which
// files are graded, and with which others.
#pragma once

#include <vector>

#include "judge/submissions/selection.h"
#include "judge/submissions/submission.h"
#include "programs/languages/builder.h"

namespace puyo {

// In the order of the paths, and of names within a folder; each file once. It may run compilers.
// The layout, and what was passed over, are added to `notes`. Throws InputError, also if there is
// no submission and there must be one.
std::vector<Submission> find_submissions(Builder& builder, const Selection& selection,
                                         std::vector<Note>& notes);

[[noreturn]] void refuse_for_no_submission(const Selection& selection,
                                           const std::vector<Note>& notes);

}  // namespace puyo
