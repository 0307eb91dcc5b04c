#pragma once

#include <vector>

#include "judge/submissions/submissions.h"
#include "variants/fuzzing/campaign.h"

namespace puyo {

struct FuzzPlan {
  Submission submission;
  std::vector<Board> seeds;  // settled
  FuzzBudget budget;
  bool with_coverage = true;
  std::vector<Board> old_corpus = {};  // which is among the seeds
};

struct FuzzResult {
  SubmissionResult result;
  std::vector<Board> corpus;  // only what the old one lacks
};

// Searches for boards on which a submission or variant fails. After Ctrl-C it has what was found.
FuzzResult run_fuzzing(Builder& builder, const FuzzPlan& plan, const FuzzProgress& progress);

}  // namespace puyo
