// Shrinking ends in a local minimum. So where boards are cheap, it begins from several failures,
// and then the small boards are gone through for one with fewer puyos.
#include "judge/trial/smallest.h"

#include <algorithm>
#include <chrono>
#include <map>

#include "base/jobs/jobs.h"
#include "search/generate/recolouring.h"
#include "search/generate/small_boards.h"
#include "search/shrink/failure.h"
#include "search/shrink/shrink.h"

namespace puyo {
namespace {

// A failure that does not give the verdict gets one shrink.
enum class Effort { one_shrink, search };

// These trade a smaller board against the wait for it. Only a slow program runs out of seconds.
constexpr std::size_t kMostLimitsExceeded = 20;
constexpr std::size_t kMostShrinkBoards = 4000;
constexpr std::size_t kMostStarts = 12;
constexpr double kMostSeconds = 15;
// Where hangs are cheap there may be more, as long as this share of the limit pays for them.
constexpr double kShareForHangs = 0.25;

// All its shrinks share one budget.
class Shrinking {
 public:
  Shrinking(const Runners& runners, double timeout)
      : candidate_(runners.fastest(timeout)),
        colours_(runners.colours),
        most_limits_(
            std::max(kMostLimitsExceeded,
                     static_cast<std::size_t>(kShareForHangs * runners.budget.limit / timeout))) {}

  bool is_spent() const {
    return boards_ >= kMostShrinkBoards || limits_exceeded_ >= most_limits_ ||
           seconds_ > kMostSeconds;
  }

  Counterexample shrunk(const Counterexample& start, std::size_t batch) {
    const Candidate counted = [this](std::span<const Board> boards) { return ask(boards); };
    return shrink(counted, start, {.batch = batch, .is_spent = [&] { return is_spent(); }},
                  colours_);
  }

  void allow_more_limits() { limits_exceeded_ = std::min(limits_exceeded_, most_limits_ / 2); }

 private:
  std::vector<Outcome> ask(std::span<const Board> boards) {
    std::vector<Outcome> outcomes = candidate_(boards);
    for (const Outcome& outcome : outcomes) {
      ++boards_;
      limits_exceeded_ += outcome.exceeds_a_limit() ? 1 : 0;
      seconds_ += outcome.seconds;
    }
    return outcomes;
  }

  Candidate candidate_;
  ColourSet colours_;
  std::size_t most_limits_;
  std::size_t boards_ = 0;
  std::size_t limits_exceeded_ = 0;
  double seconds_ = 0;
};

std::optional<Counterexample> among_small_boards(const Runners& runners, double timeout,
                                                 const Counterexample& best) {
  const auto start = std::chrono::steady_clock::now();
  const auto is_in_time = [&](std::size_t /*boards*/) {
    return std::chrono::steady_clock::now() - start < std::chrono::duration<double>(kMostSeconds);
  };
  const StopRule rule{.limits_exceeded = kMostLimitsExceeded / 2, .goes_on = is_in_time};
  for (int puyos = 0; puyos < std::min(count_puyos(best.board), kMostSmallPuyos + 1); ++puyos) {
    const std::vector<Board> boards = in_colours(telling_small_boards(puyos), runners.colours);
    const BoardRun run = run_boards(runners.all[0], timeout, boards, rule);
    for (const auto& [row, failure] : run.failures) {
      if (failure.fails_like(best)) return failure;
    }
    if (run.tried() < boards.size()) break;
  }
  return std::nullopt;
}

// Not every runner shows every failure as a fresh process does: a signal, for one, may differ.
Runners those_that_show(const Counterexample& known, Runners runners, double timeout) {
  while (runners.all.size() > 1 && !known.outcome.exceeds_a_limit()) {
    const auto failure = first_failure(runners.fastest(timeout), {&known.board, 1});
    if (failure && failure->fails_like(known)) break;
    runners = runners.from(1);
  }
  return runners;
}

// Of failures that are all of one kind.
Counterexample find_smallest(const Runners& runners, std::vector<Counterexample> starts,
                             double timeout, Effort effort) {
  std::ranges::sort(starts, has_fewer_puyos, &Counterexample::board);
  const Runners showing = those_that_show(starts[0], runners, timeout);
  const bool has_process_each = showing.all.size() == 1;
  // A request costs a warm runner several boards' time, but a hang that is wasted costs more.
  constexpr std::size_t kWarmBatch = 8;
  const std::size_t batch =
      has_process_each || starts[0].outcome.exceeds_a_limit() ? 1 : kWarmBatch;
  Shrinking shrinking(showing, timeout);
  Counterexample best = shrinking.shrunk(starts[0], batch);
  if (has_process_each || effort == Effort::one_shrink) return best;

  shrinking.allow_more_limits();
  if (const auto small = among_small_boards(showing, timeout, best))
    return Shrinking(showing, timeout).shrunk(*small, batch);
  for (std::size_t next = 1; next < std::min(starts.size(), kMostStarts); ++next) {
    if (count_puyos(best.board) <= kMostSmallPuyos || shrinking.is_spent()) break;
    const Counterexample other = shrinking.shrunk(starts[next], batch);
    if (has_fewer_puyos(other.board, best.board)) best = other;
  }
  return best;
}

// The failure as a fresh process shows it, or nothing if that does not fail the same way.
std::optional<Counterexample> confirm(const Runners& runners, const Counterexample& seen) {
  const TimeBudget& budget = runners.budget;
  const bool hangs = seen.outcome.kind == Outcome::Kind::time_limit;
  std::optional<Counterexample> again =
      first_failure(runners.fresh(hangs ? budget.limit : budget.for_verdict()), {&seen.board, 1});
  if (!again || !is_same(row_of(again), row_of(seen))) return std::nullopt;
  again->minimal = seen.minimal;
  return again;
}

// Shrinks the smallest of the failures that are like the first.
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

// Shrinks the first failure of a batch, and the batch.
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

}  // namespace

std::vector<Counterexample> findings_in(const Runners& runners, const BoardRun& run,
                                        const std::vector<Counterexample>& failed, double timeout) {
  if (runners.interface == Interface::variant) {
    const auto found = confirm_in_batch(runners, run.first_failing_batch, failed[0]);
    return found ? std::vector{*found} : std::vector<Counterexample>{};
  }
  std::vector<std::vector<Counterexample>> by_kind;  // in the order in which each first shows
  std::map<Outcome::Kind, std::size_t> places;
  for (const Counterexample& failure : failed) {
    const auto [place, is_new] = places.try_emplace(failure.outcome.kind, by_kind.size());
    (is_new ? by_kind.emplace_back() : by_kind[place->second]).push_back(failure);
  }
  std::vector<std::optional<Counterexample>> confirmed(by_kind.size());
  // The first kind goes last, since its search can use every core.
  parallel_for_each(by_kind.size(), [&](std::size_t task) {
    const std::size_t kind = by_kind.size() - 1 - task;
    const Effort effort = kind == 0 ? Effort::search : Effort::one_shrink;
    confirmed[kind] = shrink_and_confirm(runners, by_kind[kind], timeout, effort);
  });
  std::vector<Counterexample> findings;
  for (const std::optional<Counterexample>& found : confirmed) {
    if (found && confirmed[0]) findings.push_back(*found);
  }
  return findings;
}

}  // namespace puyo
