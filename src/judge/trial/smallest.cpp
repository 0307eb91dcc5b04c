// Shrinking ends in a local minimum. So where boards are cheap, it begins from several failures,
// and then the small boards are gone through for one with fewer puyos.
#include "judge/trial/smallest.h"

#include <algorithm>
#include <chrono>

#include "judge/trial/board_run.h"
#include "search/generate/recolouring.h"
#include "search/generate/small_boards.h"
#include "search/shrink/failure.h"
#include "search/shrink/shrink.h"

namespace puyo {
namespace {

constexpr std::size_t kMostLimitsExceeded = 20;

bool is_smaller(const Counterexample& a, const Counterexample& b) {
  return std::pair(count_puyos(a.board), a.board) < std::pair(count_puyos(b.board), b.board);
}

// All its shrinks share one budget.
class Shrinking {
 public:
  // Where hangs are cheap there may be more, as long as a quarter of the limit pays for them.
  Shrinking(const Runners& runners, double timeout)
      : candidate_(runners.fastest(timeout)),
        colours_(runners.colours),
        most_limits_(std::max(kMostLimitsExceeded,
                              static_cast<std::size_t>(runners.budget.limit / 4 / timeout))) {}

  bool is_spent() const {
    constexpr std::size_t kMostBoards = 4000;
    constexpr double kMostSeconds = 15;  // only a slow program gets this far
    return boards_ >= kMostBoards || limits_exceeded_ >= most_limits_ || seconds_ > kMostSeconds;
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
  // The boards are many, and a program that takes long for them would keep its author waiting.
  constexpr double kMostSeconds = 15;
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

}  // namespace

Counterexample find_smallest(const Runners& runners, std::vector<Counterexample> starts,
                             double timeout, Effort effort) {
  constexpr std::size_t kMostStarts = 12;
  std::sort(starts.begin(), starts.end(), is_smaller);
  const Runners showing = those_that_show(starts[0], runners, timeout);
  const bool has_process_each = showing.all.size() == 1;
  // A request costs a warm runner several boards' time, but a hang that is wasted costs more.
  const std::size_t batch = has_process_each || starts[0].outcome.exceeds_a_limit() ? 1 : 8;
  Shrinking shrinking(showing, timeout);
  Counterexample best = shrinking.shrunk(starts[0], batch);
  if (has_process_each || effort == Effort::one_shrink) return best;

  shrinking.allow_more_limits();
  if (const auto small = among_small_boards(showing, timeout, best))
    return Shrinking(showing, timeout).shrunk(*small, batch);
  for (std::size_t next = 1; next < std::min(starts.size(), kMostStarts); ++next) {
    if (count_puyos(best.board) <= kMostSmallPuyos || shrinking.is_spent()) break;
    const Counterexample other = shrinking.shrunk(starts[next], batch);
    if (is_smaller(other, best)) best = other;
  }
  return best;
}

}  // namespace puyo
