#include "judge/trial/scoring.h"

#include <algorithm>

#include "base/text/ascii.h"
#include "base/text/utf8.h"

namespace puyo {
namespace {

BoardVerdict row_for(const Counterexample& failure) {
  const Outcome& outcome = failure.outcome;
  return {verdict_for(failure), outcome.kind == Outcome::Kind::answer
                                    ? std::to_string(outcome.answer)
                                    : shortened(trimmed(outcome.output), 100)};
}

class Scorer {
 public:
  Scorer(Entrant entrant, const Trial& trial, std::span<const Board> boards)
      : entrant_(std::move(entrant)),
        boards_(boards),
        rows_(boards.size()),
        has_passed_(trial.passed > 0),
        is_quick_(trial.is_quick) {
    for (const Counterexample& found : trial.findings) see(found);
  }

  void score(const BoardGroup& group) {
    constexpr std::size_t kAtOnce = 4096;
    std::size_t hangs = 0;
    for (std::span<const std::size_t> rest = group.members;
         !rest.empty() && hangs < (has_passed_ ? 20 : 2);) {
      std::vector<Board> boards;
      for (const std::size_t member : rest.first(std::min(rest.size(), kAtOnce)))
        boards.push_back(boards_[member]);
      const Sweep swept =
          sweep(entrant_, boards, {.extent = Extent::first_limit, .patience = patience_});
      if (swept.screen_differed) {
        entrant_.screen = nullptr;
        continue;
      }
      auto failure = swept.failures.begin();
      for (const BoardResult result : swept.results) {
        if (result == BoardResult::untried) break;
        if (result == BoardResult::passed) {
          rows_[rest[0]] = {Verdict::ac};
          has_passed_ = true;
        } else {
          rows_[rest[0]] = row_for(*failure);
          hangs += failure->outcome.exceeds_a_limit() ? 1 : 0;
          see(*failure++);
        }
        rest = rest.subspan(1);
      }
    }
  }

  std::vector<BoardVerdict> rows() { return std::move(rows_); }

 private:
  // A program that is quick whenever it ends, and has once run out the whole limit, is not given
  // the whole limit again.
  void see(const Counterexample& failure) {
    if (is_quick_ && failure.outcome.kind == Outcome::Kind::time_limit)
      patience_ = entrant_.time_limit / 10;
  }

  Entrant entrant_;
  std::span<const Board> boards_;
  std::vector<BoardVerdict> rows_;
  bool has_passed_;
  bool is_quick_;
  std::optional<double> patience_;
};

}  // namespace

std::vector<BoardVerdict> try_every_board(Entrant entrant, const Trial& trial,
                                          std::span<const Board> boards,
                                          std::span<const BoardGroup> groups) {
  if (trial.warm_runner_differed) entrant = entrant.fresh_only();
  // If it only ever hangs, a screen would make each hang cost twice.
  if (!trial.screen_held || (trial.passed == 0 && trial.tried == 1)) entrant.screen = nullptr;
  Scorer scorer(entrant, trial, boards);
  for (const BoardGroup& group : groups) scorer.score(group);
  return scorer.rows();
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
