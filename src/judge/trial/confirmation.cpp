#include "judge/trial/confirmation.h"

#include <algorithm>

#include "search/shrink/failure.h"
#include "search/shrink/shrink.h"

namespace puyo {
namespace {

bool is_smaller(const Counterexample& a, const Counterexample& b) {
  return std::pair(count_puyos(a.board), a.board) < std::pair(count_puyos(b.board), b.board);
}

// Shrinking ends in a local minimum, so a few starts are tried while the budget lasts.
Counterexample shrink_smallest(const Entrant& entrant, std::vector<Counterexample> starts,
                               double quick_seconds) {
  constexpr std::size_t kStarts = 3;
  constexpr int kMostLimitsExceeded = 20;
  constexpr double kMostSeconds = 15;
  int limits_exceeded = 0;
  double seconds = 0;
  const Candidate hasty = entrant.fastest(quick_seconds);
  const Candidate candidate = one_at_a_time([&](const Board& board) {
    Outcome outcome = hasty({&board, 1})[0];
    limits_exceeded += outcome.exceeds_a_limit() ? 1 : 0;
    seconds += outcome.seconds;
    return outcome;
  });
  const ShrinkBudget budget{.boards = 3000, .batch = 1, .is_spent = [&] {
                              return limits_exceeded >= kMostLimitsExceeded ||
                                     seconds > kMostSeconds;
                            }};
  std::sort(starts.begin(), starts.end(), is_smaller);
  Counterexample best = shrink(candidate, starts[0], budget);
  const bool is_cheap = entrant.ways.size() > 1 && limits_exceeded == 0;
  for (std::size_t next = 1; is_cheap && next < std::min(starts.size(), kStarts); ++next) {
    if (count_puyos(best.board) <= 2 * kGroupToPop) break;
    const Counterexample other = shrink(candidate, starts[next], budget);
    if (is_smaller(other, best)) best = other;
  }
  return best;
}

}  // namespace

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
  const Counterexample shrunk = shrink_smallest(entrant, alike, quick_seconds);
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
