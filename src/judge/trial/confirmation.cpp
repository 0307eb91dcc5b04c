#include "judge/trial/confirmation.h"

#include <algorithm>

#include "judge/trial/board_run.h"
#include "search/shrink/failure.h"
#include "search/shrink/shrink.h"

namespace puyo {

namespace {

std::optional<Counterexample> confirm(const Runners& runners, const Counterexample& seen) {
  const TimeBudget& budget = runners.budget;
  const bool hangs = seen.outcome.kind == Outcome::Kind::time_limit;
  std::optional<Counterexample> again =
      first_failure(runners.fresh(hangs ? budget.limit : budget.for_verdict()), {&seen.board, 1});
  if (!again || !is_same(row_of(again), row_of(seen))) return std::nullopt;
  again->minimal = seen.minimal;
  return again;
}

}  // namespace

std::optional<Counterexample> shrink_and_confirm(const Runners& runners,
                                                 const std::vector<Counterexample>& failures,
                                                 double timeout, Effort effort) {
  const Counterexample& first = failures[0];
  std::vector<Counterexample> alike = failures;
  std::erase_if(alike, [&](const Counterexample& other) { return !other.fails_like(first); });
  // Filling the memory takes a while, and must not be mistaken for a hang.
  if (first.outcome.exceeds_a_limit() && first.outcome.kind != Outcome::Kind::time_limit)
    timeout = runners.budget.limit;
  const Counterexample shrunk = find_smallest(runners, alike, timeout, effort);
  if (auto again = confirm(runners, shrunk)) return again;
  // A warm runner's limits are lower, and a board that was merely slow can pass for a hang.
  const bool may_be_overdone = first.outcome.exceeds_a_limit() && shrunk.board != first.board;
  return may_be_overdone ? confirm(runners, first) : std::nullopt;
}

std::optional<Counterexample> confirm_in_batch(const Runners& runners, std::span<const Board> batch,
                                               const Counterexample& seen) {
  // Of two equal boards, only the later may fail.
  for (std::size_t index = 0; index < batch.size(); ++index) {
    if (batch[index] != seen.board) continue;
    if (auto shrunk =
            shrink_in_batch(runners.fresh(), {batch.begin(), batch.end()}, index, runners.colours))
      return shrunk;
  }
  return std::nullopt;
}

}  // namespace puyo
