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
Counterexample shrink_smallest(Runner& runner, std::vector<Counterexample> starts,
                               double quick_seconds) {
  constexpr std::size_t kStarts = 3;
  constexpr int kMostLimitsExceeded = 20;
  constexpr double kMostSeconds = 15;
  int limits_exceeded = 0;
  double seconds = 0;
  const Candidate candidate = one_at_a_time([&](const Board& board) {
    Outcome outcome = runner.ask_within(board, quick_seconds);
    limits_exceeded += outcome.kind >= Outcome::Kind::time_limit ? 1 : 0;
    seconds += outcome.seconds;
    return outcome;
  });
  const ShrinkBudget budget{.boards = 3000, .batch = 1, .is_spent = [&] {
                              return limits_exceeded >= kMostLimitsExceeded ||
                                     seconds > kMostSeconds;
                            }};
  std::sort(starts.begin(), starts.end(), is_smaller);
  Counterexample best = shrink(candidate, starts[0], budget);
  const bool is_cheap = runner.is_warm() && limits_exceeded == 0;
  for (std::size_t next = 1; is_cheap && next < std::min(starts.size(), kStarts); ++next) {
    if (count_puyos(best.board) <= 2 * kGroupToPop) break;
    const Counterexample other = shrink(candidate, starts[next], budget);
    if (is_smaller(other, best)) best = other;
  }
  return best;
}

}  // namespace

double quick_limit(const Program& program, double slowest_pass) {
  const double limit = program.limits.seconds;
  if (slowest_pass == 0) return limit / 8;
  return std::min(std::max(4 * slowest_pass, 0.05), limit);
}

Confirmation shrink_and_confirm(Builder& builder, const Program& program, Runner& runner,
                                const std::vector<Counterexample>& failures, double quick_seconds) {
  const Counterexample& first = failures[0];
  std::vector<Counterexample> alike = failures;
  std::erase_if(alike, [&](const Counterexample& other) { return !other.fails_like(first); });
  // Filling the memory takes a while, and must not be mistaken for a hang.
  if (exceeds_a_limit(first.kind))
    quick_seconds = first.kind == FailureKind::time_limit ? quick_seconds : program.limits.seconds;
  const Counterexample shrunk = shrink_smallest(runner, alike, quick_seconds);

  Runner fresh(builder, program, Temperature::fresh);
  const auto repeat = [&](const Counterexample& seen) -> std::optional<Counterexample> {
    std::optional<Counterexample> again = judge_outcome(seen.board, fresh.ask(seen.board));
    // Not the cause: under a fork server, raising any signal ends in SIGSYS.
    if (!again || again->kind != seen.kind || again->outcome.answer != seen.outcome.answer)
      return std::nullopt;
    again->minimal = seen.minimal;
    return again;
  };
  if (const auto again = repeat(shrunk)) return {*again, true};
  // A board that was merely slow can pass for a hang while shrinking.
  if (first.kind == FailureKind::time_limit && shrunk.board != first.board) {
    if (const auto again = repeat(first)) return {*again, true};
  }
  return {first, false};
}

}  // namespace puyo
