#include "judge/trial/scoring.h"

#include <algorithm>

#include "base/text/ascii.h"
#include "base/text/utf8.h"
#include "search/generate/random.h"

namespace puyo {
namespace {

BoardVerdict row_for(const Counterexample& failure) {
  const Outcome& outcome = failure.outcome;
  return {verdict_for(failure), outcome.kind == Outcome::Kind::answer
                                    ? std::to_string(outcome.answer)
                                    : shortened(trimmed(outcome.output), 100)};
}

// If a group is left early, what was tried of it is then a fair sample.
std::vector<std::size_t> shuffled(std::vector<std::size_t> members) {
  Random random(members.size());
  random.shuffle(members);
  return members;
}

class Scorer {
 public:
  Scorer(Entrant entrant, const Trial& trial, std::span<const Board> boards)
      : entrant_(std::move(entrant)),
        boards_(boards),
        rows_(boards.size()),
        has_ended_(trial.tried > 1 ||
                   trial.findings.at(0).outcome.kind != Outcome::Kind::time_limit),
        slowest_end_(trial.slowest_pass_seconds) {
    see_times(trial.evidence.failed);
    for (const Counterexample& found : trial.findings)
      has_hung_ = has_hung_ || found.outcome.kind == Outcome::Kind::time_limit;
  }

  std::vector<BoardVerdict> score(std::span<const BoardGroup> groups) {
    constexpr std::size_t kMostHangs = 20;
    // One that has only ever hung gets a board of each group, and two time limits for them all.
    const double share = std::min(1.0, 2.0 / static_cast<double>(groups.size()));
    for (const BoardGroup& group : groups) {
      if (!has_ended_)
        try_some(std::span(group.members).first(1), share * entrant_.time_limit, nullptr);
    }
    for (const BoardGroup& group : has_ended_ ? groups : groups.first(0)) {
      const std::vector<std::size_t> order =
          entrant_.takes_batches ? group.members : shuffled(group.members);
      hangs_ = 0;
      for (std::span<const std::size_t> rest = order; !rest.empty() && hangs_ < kMostHangs;)
        rest = rest.subspan(try_some(rest, timeout(), entrant_.screen));
    }
    return std::move(rows_);
  }

 private:
  // A program that is quick whenever it ends, and has once run out the whole limit, is not given
  // the whole limit again.
  std::optional<double> timeout() const {
    const bool is_quick = slowest_end_ < entrant_.time_limit / 40;
    return has_hung_ && is_quick ? std::optional(entrant_.time_limit / 10) : std::nullopt;
  }

  void see_times(const std::vector<Counterexample>& failures) {
    for (const Counterexample& failure : failures) {
      if (!failure.outcome.exceeds_a_limit())
        slowest_end_ = std::max(slowest_end_, failure.outcome.seconds);
    }
  }

  // Up to the first limit exceeded. Says how many.
  std::size_t try_some(std::span<const std::size_t> members, std::optional<double> timeout,
                       const Screen& screen) {
    constexpr std::size_t kAtOnce = 4096;
    std::vector<Board> boards;
    for (const std::size_t member : members.first(std::min(members.size(), kAtOnce)))
      boards.push_back(boards_[member]);
    Entrant entrant = entrant_;
    entrant.screen = screen;
    const Sweep swept = sweep(entrant, boards, {.extent = Extent::first_limit, .timeout = timeout});
    if (swept.disputed) {
      entrant_.screen = nullptr;
      return 0;
    }
    slowest_end_ = std::max(slowest_end_, swept.slowest_pass_seconds);
    see_times(swept.failures);
    const std::size_t tried =
        std::ranges::find(swept.results, BoardResult::untried) - swept.results.begin();
    auto failure = swept.failures.begin();
    for (std::size_t index = 0; index < tried; ++index) {
      BoardVerdict& row = rows_[members[index]];
      row = swept.results[index] == BoardResult::passed ? BoardVerdict{Verdict::ac}
                                                        : row_for(*failure++);
      (row.verdict == Verdict::tle ? has_hung_ : has_ended_) = true;
      hangs_ +=
          row.verdict == Verdict::tle || row.verdict == Verdict::mle || row.verdict == Verdict::ole
              ? 1
              : 0;
    }
    return tried;
  }

  Entrant entrant_;
  std::span<const Board> boards_;
  std::vector<BoardVerdict> rows_;
  bool has_ended_;  // on some board, within the time limit
  bool has_hung_ = false;
  double slowest_end_;
  std::size_t hangs_ = 0;  // in this group; any limit counts
};

}  // namespace

std::vector<BoardVerdict> try_every_board(Entrant entrant, const Trial& trial,
                                          std::span<const Board> boards,
                                          std::span<const BoardGroup> groups) {
  if (trial.warm_runner_differed) entrant = entrant.fresh_only();
  // A screen must have held on enough boards to be believed on the rest.
  constexpr std::size_t kEnough = 100;
  if (!trial.screen_held || trial.evidence.passed.size() + trial.evidence.failed.size() < kEnough)
    entrant.screen = nullptr;
  return Scorer(entrant, trial, boards).score(groups);
}

std::vector<GroupResult> tally_groups(std::span<const BoardVerdict> rows,
                                      std::span<const BoardGroup> groups) {
  std::vector<GroupResult> tallies;
  for (const BoardGroup& group : groups) {
    GroupResult& tally = tallies.emplace_back(GroupResult{group.name, 0, 0, group.members.size()});
    for (const std::size_t member : group.members) {
      tally.tried += rows[member].verdict ? 1 : 0;
      tally.passed += rows[member].verdict == Verdict::ac ? 1 : 0;
    }
  }
  return tallies;
}

}  // namespace puyo
