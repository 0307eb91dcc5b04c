#pragma once

#include <vector>

#include "judge/submissions/submissions.h"
#include "variants/fuzzing/campaign.h"

namespace puyo {

struct HuntPlan {
  Submission submission;
  std::vector<Board> seeds;  // settled
  HuntBudget budget;
  bool with_coverage = true;
  std::vector<Board> old_corpus = {};  // which is among the seeds
};

struct Hunt {
  SubmissionResult result;
  std::vector<Board> corpus;  // only what the old one lacks
};

// Searches for boards on which a submission or variant fails. After Ctrl-C it has what was found.
Hunt hunt(Builder& builder, const HuntPlan& plan, const HuntProgress& progress);

}  // namespace puyo
