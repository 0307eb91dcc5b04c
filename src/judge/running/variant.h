#pragma once

#include <optional>
#include <span>

#include "judge/languages/program.h"
#include "judge/trial/trial.h"

namespace puyo {

// Nothing if the compiled source is no variant: it has a main, or lacks puyo_chains.
std::optional<Prepared> prepare_variant(Builder& builder, const Attempt& attempt);

// Each call is one batch in a fresh process. It is safe on any thread.
// Where a batch's answer differs from the single one, it is the outcome.
Candidate variant_candidate(const Program& program);

// Shrinks a failure on board `index`. If the board fails only in company, the smallest batch found
// is part of the counterexample. Nothing if the failure does not happen again.
std::optional<Counterexample> shrink_in_batch(const Candidate& variant, std::vector<Board> batch,
                                              std::size_t index);

Trial run_variant_trial(const Program& program, std::span<const Board> boards);

}  // namespace puyo
