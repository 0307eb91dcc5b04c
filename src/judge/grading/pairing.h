// A baseline's entries, and the files on disk today.
#pragma once

#include <vector>

#include "judge/submissions/submissions.h"
#include "results/baseline.h"

namespace puyo {

// For a run that may be given only some files. Gives the entries of the other files, where those
// are unchanged. The ones that have changed are added to the submissions.
std::vector<SubmissionResult> entries_to_carry(Builder& builder, const RunResult& baseline,
                                               const Selection& selection,
                                               std::vector<Submission>& submissions);

// Adds, as a submission that cannot be graded, each file of the baseline that has changed so that
// no solution is found in it. It would otherwise count as gone.
void add_unrecognised(const RunResult& baseline, const Selection& selection,
                      const std::vector<SubmissionResult>& carried, bool carries,
                      std::vector<Submission>& submissions);

// The submissions are those of the whole run, not of a shard.
Pairing pair_with_files(const Builder& builder, const RunResult& baseline,
                        const Selection& selection, const std::vector<Submission>& submissions,
                        const std::vector<SubmissionResult>& carried, bool carries);

}  // namespace puyo
