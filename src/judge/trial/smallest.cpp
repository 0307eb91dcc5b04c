// Shrinking ends in a local minimum. So where boards are cheap, it begins from several failures,
// and then the small boards are gone through for one with fewer puyos.
#include "judge/trial/smallest.h"

#include <algorithm>

#include "search/generate/small_boards.h"
#include "search/shrink/failure.h"
#include "search/shrink/shrink.h"

namespace puyo {
namespace {

bool is_smaller(const Counterexample& a, const Counterexample& b) {
  return std::pair(count_puyos(a.board), a.board) < std::pair(count_puyos(b.board), b.board);
}

class Search {
 public:
  Search(Runner runner, int most_limits, double timeout)
      : runner_(std::move(runner)), most_limits_(most_limits), timeout_(timeout) {}

  bool is_spent() const {
    constexpr double kMostSeconds = 15;
    return limits_exceeded_ >= most_limits_ || seconds_ > kMostSeconds;
  }

  Counterexample shrunk(const Counterexample& start) {
    const Candidate one = [this](std::span<const Board> boards) { return ask(boards); };
    return shrink(one, start, {.boards = 3000, .batch = 1, .is_spent = [&] { return is_spent(); }});
  }

  std::optional<Counterexample> among_small_boards(const Counterexample& best) {
    for (int puyos = 0; puyos < std::min(count_puyos(best.board), kMostSmallPuyos + 1); ++puyos) {
      for (std::span<const Board> left = telling_small_boards(puyos); !left.empty();) {
        if (is_spent()) return std::nullopt;
        for (const Outcome& outcome : ask(left)) {
          std::optional<Counterexample> failure = judge_outcome(left.front(), outcome);
          if (failure && failure->fails_like(best)) return failure;
          left = left.subspan(1);
        }
      }
    }
    return std::nullopt;
  }

  // Small boards get a budget of their own: a hang there ends the search, if it is what is sought.
  void allow_more_limits(int more) { most_limits_ = limits_exceeded_ + more; }

 private:
  std::vector<Outcome> ask(std::span<const Board> boards) {
    std::vector<Outcome> outcomes = runner_.ask(boards, timeout_);
    for (const Outcome& outcome : outcomes) {
      limits_exceeded_ += outcome.exceeds_a_limit() ? 1 : 0;
      seconds_ += outcome.seconds;
    }
    return outcomes;
  }

  Runner runner_;
  int most_limits_;
  double timeout_;
  int limits_exceeded_ = 0;
  double seconds_ = 0;
};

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
                             double timeout) {
  constexpr int kMostLimitsExceeded = 20;
  constexpr std::size_t kMostStarts = 12;
  std::sort(starts.begin(), starts.end(), is_smaller);
  const Runners showing = those_that_show(starts[0], runners, timeout);
  Search search(showing.all[0], kMostLimitsExceeded, timeout);
  Counterexample best = search.shrunk(starts[0]);
  // With a process for each board, one shrink is dear enough.
  if (showing.all.size() == 1) return best;

  search.allow_more_limits(kMostLimitsExceeded / 2);
  if (const auto small = search.among_small_boards(best)) return search.shrunk(*small);
  for (std::size_t next = 1; next < std::min(starts.size(), kMostStarts); ++next) {
    if (count_puyos(best.board) <= kMostSmallPuyos || search.is_spent()) break;
    const Counterexample other = search.shrunk(starts[next]);
    if (is_smaller(other, best)) best = other;
  }
  return best;
}

}  // namespace puyo
