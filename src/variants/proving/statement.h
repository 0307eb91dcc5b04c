// Puts into words what the prover found, and claims no more.
#pragma once

#include "judge/grading/intake.h"
#include "variants/proving/prover_run.h"

namespace puyo {

// For a variant that no board has refuted.
Proof state_proof(const Words& functions, const ProverReport& report,
                  const std::optional<CompilerTest>& compiler_test, const ColourSet& colours,
                  const Intake& intake);

}  // namespace puyo
