#pragma once

#include <optional>
#include <vector>

#include "engine/core/counterexample.h"
#include "results/run_result.h"

namespace puyo {

// Every board that a candidate was seen on.
struct Evidence {
  std::vector<Board> passed;
  std::vector<Counterexample> failed;
};

// The known fault that behaves the same on every board; or else a trait that all failing boards
// share and most passing ones lack; or else nothing.
std::optional<Diagnosis> diagnose(const Evidence& evidence);

// Fills in what the known fault does with the counterexample.
void play_diagnosed_fault(SubmissionResult& result);

}  // namespace puyo
