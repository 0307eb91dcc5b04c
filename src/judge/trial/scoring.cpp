#include "judge/trial/scoring.h"

#include <algorithm>

#include "base/jobs/jobs.h"
#include "engine/solvers/bfs.h"
#include "search/generate/random.h"
#include "search/shrink/failure.h"

namespace puyo {
namespace {

using Rows = std::vector<std::size_t>;

// If a group is left early, what was tried of it in this order is a fair sample.
Rows fair_order(const BoardGroup& group) {
  Rows members = group.members;
  Random(members.size()).shuffle(members);
  return members;
}

class RestOfGroups {
 public:
  RestOfGroups(const Runner& runner, const TimeBudget& budget, std::span<const Board> boards,
               std::span<const BoardGroup> groups, const std::function<bool(std::size_t)>& goes_on)
      : runner_(runner), budget_(budget), boards_(boards), groups_(groups), goes_on_(goes_on) {}

  void add_to(BoardRun& run) const {
    // One that has only ever hung gets the first board of each group, and no more if it hangs
    // there.
    const auto has_ended = [&] {
      return !std::ranges::all_of(
          run.rows, [](const BoardVerdict& row) { return !row.verdict || exceeds_a_limit(row); });
    };
    if (!has_ended()) run_groups(1, budget_.limit, run);
    if (!has_ended()) return;
    for (const BoardRun before = run;; run.rows = before.rows) {
      const double timeout = budget_.for_hang(run.slowest_seconds);
      run_groups(SIZE_MAX, timeout, run);
      const std::optional<double> slower = ends_if_given_longer(timeout, before, run);
      if (!slower) return;
      run.slowest_seconds = std::max(*slower, timeout);
    }
  }

 private:
  void run_groups(std::size_t most_boards, double timeout, BoardRun& run) const {
    constexpr std::size_t kMostLimitsExceeded = 20;
    std::vector<double> slowest(groups_.size());
    parallel_for_each(groups_.size(), [&](std::size_t group) {
      Rows rest = fair_order(groups_[group]);
      rest.resize(std::min(rest.size(), most_boards));
      std::erase_if(rest, [&](std::size_t row) { return run.rows[row].verdict.has_value(); });
      const BoardRun part = run_boards(runner_, timeout, boards_at(rest, boards_),
                                       {SIZE_MAX, kMostLimitsExceeded, goes_on_});
      for (std::size_t at = 0; at < rest.size(); ++at) run.rows[rest[at]] = part.rows[at];
      slowest[group] = part.slowest_seconds;
    });
    run.slowest_seconds = std::max(run.slowest_seconds, std::ranges::max(slowest));
  }

  // A slow board must not pass for a hang. Gives the time of one that did.
  std::optional<double> ends_if_given_longer(double timeout, const BoardRun& before,
                                             const BoardRun& run) const {
    constexpr std::size_t kTried = 3;
    Rows hung;
    for (std::size_t row = 0; row < run.rows.size() && timeout < budget_.limit; ++row) {
      if (run.rows[row].verdict == Verdict::tle && !before.rows[row].verdict) hung.push_back(row);
    }
    Random(hung.size()).shuffle(hung);
    hung.resize(std::min(hung.size(), kTried));
    const double longer = std::max(budget_.for_hang(timeout), budget_.for_warm_runner());
    const BoardRun again =
        run_boards(runner_, longer, boards_at(hung, boards_), {SIZE_MAX, SIZE_MAX, goes_on_});
    const bool ends = std::ranges::any_of(
        again.rows, [](const BoardVerdict& row) { return row.verdict && !exceeds_a_limit(row); });
    return ends ? std::optional(again.slowest_seconds) : std::nullopt;
  }

  const Runner& runner_;
  const TimeBudget& budget_;
  std::span<const Board> boards_;
  std::span<const BoardGroup> groups_;
  const std::function<bool(std::size_t)>& goes_on_;
};

// The partner of each board of a group, in order; none if all boards have one answer. It is the
// next board of the group with another answer, so that a mistake costs marks where it is made. A
// group with one answer borrows from the next group that has another.
Rows partners_in(std::size_t group, const std::vector<Rows>& orders,
                 const std::vector<int>& answers) {
  const Rows& own = orders[group];
  const auto differs = [&](std::size_t row) { return answers[row] != answers[own[0]]; };
  Rows partners(own.size());
  if (const auto other = std::ranges::find_if(own, differs); other != own.end()) {
    partners.back() = differs(own.back()) ? own[0] : *other;
    for (std::size_t at = own.size() - 1; at-- > 0;)
      partners[at] = answers[own[at + 1]] != answers[own[at]] ? own[at + 1] : partners[at + 1];
    return partners;
  }
  for (std::size_t step = 1; step < orders.size(); ++step) {
    Rows others = orders[(group + step) % orders.size()];
    std::erase_if(others, std::not_fn(differs));
    if (others.empty()) continue;
    for (std::size_t at = 0; at < own.size(); ++at) partners[at] = others[at % others.size()];
    return partners;
  }
  return {};
}

// Only up to the first board that was not tried: beyond it, the sample is no longer fair.
double share_of(const Rows& order, const Rows& partners, std::span<const BoardVerdict> rows) {
  double pairs = 0;
  double passed = 0;
  for (std::size_t at = 0; at < order.size() && rows[order[at]].verdict; ++at) {
    const std::optional<Verdict>& other = rows[partners.empty() ? order[at] : partners[at]].verdict;
    if (!other) continue;
    ++pairs;
    passed += rows[order[at]].verdict == Verdict::ac && other == Verdict::ac ? 1 : 0;
  }
  return pairs == 0 ? 0 : passed / pairs;
}

}  // namespace

void run_rest_of_groups(const Runner& runner, const TimeBudget& budget,
                        std::span<const Board> boards, std::span<const BoardGroup> groups,
                        const std::function<bool(std::size_t)>& goes_on, BoardRun& run) {
  RestOfGroups(runner, budget, boards, groups, goes_on).add_to(run);
}

std::vector<GroupResult> score_groups(std::span<const BoardVerdict> rows,
                                      std::span<const Board> boards,
                                      std::span<const BoardGroup> groups) {
  std::vector<int> answers(boards.size());
  std::ranges::transform(boards, answers.begin(),
                         [](const Board& one) { return bfs::chains(one); });
  std::vector<Rows> orders(groups.size());
  std::ranges::transform(groups, orders.begin(), fair_order);
  std::vector<GroupResult> results(groups.size());
  for (std::size_t group = 0; group < groups.size(); ++group) {
    GroupResult& result = results[group];
    result.name = groups[group].name;
    result.total = orders[group].size();
    for (const std::size_t member : orders[group]) {
      result.tried += rows[member].verdict ? 1 : 0;
      result.passed += rows[member].verdict == Verdict::ac ? 1 : 0;
    }
    const Rows partners = partners_in(group, orders, answers);
    result.is_paired = !partners.empty();
    result.share = share_of(orders[group], partners, rows);
  }
  return results;
}

std::optional<Counterexample> failure_in(const BoardGroup& group,
                                         std::span<const BoardVerdict> rows,
                                         std::span<const Board> boards, const Runners& runners) {
  Rows failed = group.members;
  std::erase_if(failed, [&](std::size_t row) {
    return rows[row].verdict.value_or(Verdict::ac) == Verdict::ac;
  });
  if (failed.empty()) return std::nullopt;
  // A hang is shown only for lack of anything else, since it was not given the whole limit.
  const std::size_t row = std::ranges::min(failed, {}, [&](std::size_t one) {
    return std::pair(rows[one].verdict == Verdict::tle, count_puyos(boards[one]));
  });
  if (rows[row].verdict != Verdict::tle) return first_failure(runners.fresh(), {&boards[row], 1});
  Outcome hang;
  hang.kind = Outcome::Kind::time_limit;
  return judge_outcome(boards[row], hang);
}

}  // namespace puyo
