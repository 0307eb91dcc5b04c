#include "judge/trial/scoring.h"

#include <algorithm>
#include <map>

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

  // A slow board must not pass for a hang. Gives the time of one that did. The board with the most
  // steps, which is the likeliest to be slow, gets the whole limit.
  std::optional<double> ends_if_given_longer(double timeout, const BoardRun& before,
                                             const BoardRun& run) const {
    std::vector<Board> hung;
    for (std::size_t row = 0; row < run.rows.size() && timeout < budget_.limit; ++row) {
      if (run.rows[row].verdict == Verdict::tle && !before.rows[row].verdict)
        hung.push_back(boards_[row]);
    }
    if (hung.empty()) return std::nullopt;
    const Board longest =
        std::ranges::max(hung, {}, [](const Board& one) { return bfs::chains(one); });
    const BoardRun again = run_boards(runner_, budget_.limit, {&longest, 1}, {.goes_on = goes_on_});
    const bool ends = again.rows[0].verdict && !exceeds_a_limit(again.rows[0]);
    return ends ? std::optional(again.slowest_seconds) : std::nullopt;
  }

  const Runner& runner_;
  const TimeBudget& budget_;
  std::span<const Board> boards_;
  std::span<const BoardGroup> groups_;
  const std::function<bool(std::size_t)>& goes_on_;
};

// The partner of each board of a group, in order; none if all boards have one answer. It is the
// first with another answer that is nobody's partner yet, from this group or else from the next
// ones. So a mistake costs marks near where it is made, and no one board decides a group.
Rows partners_in(std::size_t group, const std::vector<Rows>& orders,
                 const std::vector<int>& answers) {
  Rows all;
  for (std::size_t step = 0; step < orders.size(); ++step) {
    const Rows& order = orders[(group + step) % orders.size()];
    all.insert(all.end(), order.begin(), order.end());
  }
  std::vector<bool> is_taken(all.size());
  std::map<int, std::size_t> next;  // by answer: no earlier board is free for it
  Rows partners;
  for (const std::size_t row : orders[group]) {
    std::size_t& at = next[answers[row]];
    const auto find_free = [&] {
      while (at < all.size() && (is_taken[at] || answers[all[at]] == answers[row])) ++at;
      return at < all.size();
    };
    if (!find_free()) {
      is_taken.assign(all.size(), false);
      for (auto& [answer, first] : next) first = 0;
      if (!find_free()) return {};
    }
    is_taken[at] = true;
    partners.push_back(all[at]);
  }
  return partners;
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

// A hang is not waited for again.
std::optional<Counterexample> shown_failure(const Board& board, const BoardVerdict& row,
                                            const Candidate& fresh) {
  if (row.verdict != Verdict::tle) return first_failure(fresh, {&board, 1});
  Outcome hang;
  hang.kind = Outcome::Kind::time_limit;
  return judge_outcome(board, hang);
}

}  // namespace

void run_rest_of_groups(const Runner& runner, const TimeBudget& budget,
                        std::span<const Board> boards, std::span<const BoardGroup> groups,
                        const std::function<bool(std::size_t)>& goes_on, BoardRun& run) {
  RestOfGroups(runner, budget, boards, groups, goes_on).add_to(run);
}

std::vector<GroupResult> score_groups(std::span<const BoardVerdict> rows,
                                      std::span<const Board> boards,
                                      std::span<const BoardGroup> groups, const Candidate& fresh) {
  std::vector<int> answers(boards.size());
  std::ranges::transform(boards, answers.begin(),
                         [](const Board& one) { return bfs::chains(one); });
  std::vector<Rows> orders(groups.size());
  std::ranges::transform(groups, orders.begin(), fair_order);
  std::vector<GroupResult> results(groups.size());
  parallel_for_each(groups.size(), [&](std::size_t group) {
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
    std::optional<std::size_t> failed = smallest_failure(groups[group].members, rows, boards);
    if (!failed && result.share < 1) failed = smallest_failure(partners, rows, boards);
    if (failed && fresh) result.failure = shown_failure(boards[*failed], rows[*failed], fresh);
  });
  return results;
}

}  // namespace puyo
