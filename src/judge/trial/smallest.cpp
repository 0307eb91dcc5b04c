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
  Search(Screen ask, int most_limits, double quick_seconds)
      : ask_(std::move(ask)), most_limits_(most_limits), quick_seconds_(quick_seconds) {}

  bool is_spent() const {
    constexpr double kMostSeconds = 15;
    return limits_exceeded_ >= most_limits_ || seconds_ > kMostSeconds;
  }
  bool met_a_limit() const { return limits_exceeded_ > 0; }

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
    std::vector<Outcome> outcomes = ask_(boards, quick_seconds_);
    for (const Outcome& outcome : outcomes) {
      limits_exceeded_ += outcome.exceeds_a_limit() ? 1 : 0;
      seconds_ += outcome.seconds;
    }
    return outcomes;
  }

  Screen ask_;
  int most_limits_;
  double quick_seconds_;
  int limits_exceeded_ = 0;
  double seconds_ = 0;
};

bool screen_shows(const Entrant& entrant, const Counterexample& known, double quick_seconds) {
  if (!entrant.screen) return false;
  const auto failure = first_failure(through(entrant.screen, quick_seconds), {&known.board, 1});
  return failure && failure->fails_like(known);
}

}  // namespace

Counterexample find_smallest(const Entrant& entrant, std::vector<Counterexample> starts,
                             double quick_seconds) {
  constexpr int kMostLimitsExceeded = 20;
  std::sort(starts.begin(), starts.end(), is_smaller);
  const bool is_screened = screen_shows(entrant, starts[0], quick_seconds);
  const Screen apart = [hasty = entrant.fastest(quick_seconds)](std::span<const Board> boards,
                                                                double) { return hasty(boards); };
  Search search(is_screened ? entrant.screen : apart, kMostLimitsExceeded, quick_seconds);
  Counterexample best = search.shrunk(starts[0]);

  if (is_screened) {
    search.allow_more_limits(kMostLimitsExceeded / 2);
    if (const auto small = search.among_small_boards(best)) return search.shrunk(*small);
  }
  const bool is_cheap = is_screened || (entrant.ways.size() > 1 && !search.met_a_limit());
  const std::size_t most_starts = is_screened ? 12 : 3;
  const int small_enough = is_screened ? kMostSmallPuyos : 2 * kGroupToPop;
  for (std::size_t next = 1; is_cheap && next < std::min(starts.size(), most_starts); ++next) {
    if (count_puyos(best.board) <= small_enough || search.is_spent()) break;
    const Counterexample other = search.shrunk(starts[next]);
    if (is_smaller(other, best)) best = other;
  }
  return best;
}

}  // namespace puyo
