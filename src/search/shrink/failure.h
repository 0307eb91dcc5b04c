#pragma once

#include <optional>
#include <span>

#include "base/text/errors.h"
#include "engine/core/candidate.h"
#include "results/counterexample.h"

namespace puyo {

class WitnessesDisagree : public MachineError {
 public:
  using MachineError::MachineError;
};

// How the reference plays the board, if two more solvers agree. Throws WitnessesDisagree.
Trace witnessed_trace(const Board& board);

// Holds an outcome against the reference. It is a failure only if two more solvers back the
// reference on this board; if they do not, we are at fault, and this throws WitnessesDisagree.
std::optional<Counterexample> judge_outcome(const Board& board, const Outcome& outcome);

std::optional<Counterexample> first_failure(const Candidate& candidate,
                                            std::span<const Board> boards);

}  // namespace puyo
