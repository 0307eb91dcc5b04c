#pragma once

#include "judge/grading/intake.h"
#include "variants/proving/prover_run.h"

namespace puyo {

struct ProofPlan {
  std::vector<Board> suite;
  ProofLimits limits;
  ProofProgress progress;  // is called on any thread
};

// The intake has a variant's program. The result has a proof, unless it is SKIPPED.
SubmissionResult run_proving(Builder& builder, Intake intake, const ProofPlan& plan);

}  // namespace puyo
