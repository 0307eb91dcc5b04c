#include "judge/trial/confirmation.h"

#include <algorithm>

#include "judge/trial/smallest.h"
#include "search/shrink/failure.h"
#include "search/shrink/shrink.h"

namespace puyo {

double quick_limit(double time_limit, double slowest_pass) {
  if (slowest_pass == 0) return time_limit / 8;
  return std::min(std::max(4 * slowest_pass, 0.05), time_limit);
}

std::optional<Counterexample> confirm(const Entrant& entrant, const Counterexample& seen) {
  std::optional<Counterexample> again = first_failure(entrant.fresh(), {&seen.board, 1});
  // Not the cause: under a fork server, raising any signal ends in SIGSYS.
  if (!again || again->outcome.kind != seen.outcome.kind ||
      again->outcome.answer != seen.outcome.answer)
    return std::nullopt;
  again->minimal = seen.minimal;
  return again;
}

std::optional<Counterexample> shrink_and_confirm(const Entrant& entrant,
                                                 const std::vector<Counterexample>& failures,
                                                 double quick_seconds) {
  const Counterexample& first = failures[0];
  const bool hangs = first.outcome.kind == Outcome::Kind::time_limit;
  std::vector<Counterexample> alike = failures;
  std::erase_if(alike, [&](const Counterexample& other) { return !other.fails_like(first); });
  // Filling the memory takes a while, and must not be mistaken for a hang.
  if (first.outcome.exceeds_a_limit() && !hangs) quick_seconds = entrant.time_limit;
  const Counterexample shrunk = find_smallest(entrant, alike, quick_seconds);
  if (auto again = confirm(entrant, shrunk)) return again;
  // A board that was merely slow can be taken for a hang while shrinking.
  return hangs && shrunk.board != first.board ? confirm(entrant, first) : std::nullopt;
}

std::optional<Counterexample> confirm_in_batch(const Entrant& entrant, std::span<const Board> batch,
                                               const Counterexample& seen) {
  // Of two equal boards, only the later may fail.
  for (std::size_t index = 0; index < batch.size(); ++index) {
    if (batch[index] != seen.board) continue;
    if (auto shrunk = shrink_in_batch(entrant.fresh(), {batch.begin(), batch.end()}, index))
      return shrunk;
  }
  return std::nullopt;
}

}  // namespace puyo
