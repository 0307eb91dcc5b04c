#pragma once

#include <optional>
#include <vector>

#include "engine/core/colour_set.h"
#include "results/counterexample.h"
#include "results/run_result.h"

namespace puyo {

// Every board that a candidate was seen on, apart from those of shrinking.
struct Evidence {
  std::vector<Board> passed;
  std::vector<Counterexample> failed;
  // They are just the boards that the report counts, so their number may be given.
  bool is_as_counted = true;
};

// The known fault that behaves the same, and that takes the steps that were watched on
// the first finding; or else, if watching found no wrong step, a trait that all failing boards
// share, if `candidate` cannot be made to fail without it; or else nothing.
std::optional<Diagnosis> diagnose(const Evidence& evidence,
                                  std::span<const Counterexample> findings,
                                  const Candidate& candidate, const ColourSet& colours = {});

// Its text in the current locale, and perhaps without what to do about a known fault.
std::string describe(const Diagnosis& diagnosis, bool with_remedies);

struct AnsweredBoard {
  Board board;
  std::int64_t answer = 0;
};
// The known fault that gives all these answers.
std::optional<Diagnosis> diagnose_answers(std::span<const AnsweredBoard> wrong,
                                          std::span<const AnsweredBoard> right);

// Fills in what the known fault does with the counterexample.
void play_diagnosed_fault(SubmissionResult& result);

}  // namespace puyo
