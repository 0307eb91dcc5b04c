#include "judge/trial/scoring.h"

#include <algorithm>
#include <map>
#include <set>

#include "base/jobs/jobs.h"
#include "engine/solvers/bfs.h"
#include "search/generate/random.h"
#include "search/shrink/failure.h"

namespace puyo {
namespace {

using Rows = std::vector<std::size_t>;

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

// A board and its partner, which is itself if all boards have one answer.
struct Pair {
  std::size_t row;
  std::size_t partner;
};
using Pairs = std::vector<Pair>;

// Each group's, in a fixed order of which any start is a fair sample.
std::vector<Pairs> pairs_by_group(std::span<const Board> boards,
                                  std::span<const BoardGroup> groups) {
  std::vector<int> answers(boards.size());
  std::ranges::transform(boards, answers.begin(),
                         [](const Board& one) { return bfs::chains(one); });
  std::vector<Rows> orders;
  for (const BoardGroup& group : groups)
    Random(group.members.size()).shuffle(orders.emplace_back(group.members));
  std::vector<Pairs> all(groups.size());
  parallel_for_each(groups.size(), [&](std::size_t group) {
    const Rows& order = orders[group];
    const Rows partners = partners_in(group, orders, answers);
    for (std::size_t at = 0; at < order.size(); ++at)
      all[group].push_back({order[at], partners.empty() ? order[at] : partners[at]});
    // Again, since the pairs that were made last are those with a partner from another group.
    Random(order.size(), 1).shuffle(all[group]);
  });
  return all;
}

struct Tally {
  std::size_t pairs = 0;
  std::size_t passed = 0;
  std::size_t over_a_limit = 0;
};

// Only up to the first pair that is not decided: beyond it, the sample is no longer fair.
Tally tally_of(const Pairs& pairs, std::span<const BoardVerdict> rows) {
  Tally tally;
  for (const auto& [row, partner] : pairs) {
    const BoardVerdict& deciding = rows[rows[row].verdict == Verdict::ac ? partner : row];
    if (!deciding.verdict) break;
    ++tally.pairs;
    tally.passed += deciding.verdict == Verdict::ac ? 1 : 0;
    tally.over_a_limit += exceeds_a_limit(deciding) ? 1 : 0;
  }
  return tally;
}

// Whether a sample will do for a group of `total` pairs, whose share is averaged with the others'.
bool is_enough(const Tally& tally, std::size_t total, std::size_t groups) {
  // Fewer hangs than this cost too little time to give up an exact share for.
  constexpr std::size_t kCheapHangs = 20;
  // Of the whole score, as a share. Half of it takes up to four times as many hangs.
  constexpr double kStandardError = 0.015;
  if (tally.over_a_limit < kCheapHangs) return false;
  const auto pairs = static_cast<double>(tally.pairs);
  // With half a pair more of each kind, a sample that is all alike leaves some doubt too.
  const double share = (static_cast<double>(tally.passed) + 0.5) / (pairs + 1);
  const double variance = share * (1 - share) * (1 / pairs - 1 / static_cast<double>(total));
  return variance <= kStandardError * kStandardError * static_cast<double>(groups);
}

class RestOfGroups {
 public:
  RestOfGroups(const Runner& runner, const TimeBudget& budget, std::span<const Board> boards,
               std::span<const BoardGroup> groups, const std::function<bool(std::size_t)>& goes_on)
      : runner_(runner),
        budget_(budget),
        boards_(boards),
        groups_(pairs_by_group(boards, groups)),
        rule_{SIZE_MAX, SIZE_MAX, goes_on} {}

  void add_to(BoardRun& run) const {
    const auto has_ended = [&] {
      return !std::ranges::all_of(
          run.rows, [](const BoardVerdict& row) { return !row.verdict || exceeds_a_limit(row); });
    };
    if (!has_ended()) run_untried(last_chances(), &Pair::row, budget_.limit, run);
    if (!has_ended()) return;
    for (const BoardRun before = run;; run.rows = before.rows) {
      const double timeout = budget_.for_hang(run.slowest_seconds);
      while (run_round(timeout, run)) {
      }
      const std::optional<double> slower = ends_if_given_longer(timeout, before, run);
      if (!slower) return;
      run.slowest_seconds = std::max(*slower, timeout);
    }
  }

 private:
  // For a program that has only ever hung. Each may cost the whole limit, so there are only about
  // as many as the built-in suite has groups, and at least one from each group.
  std::vector<Pairs> last_chances() const {
    constexpr std::size_t kFewest = 8;
    std::vector<Pairs> chosen = groups_;
    for (Pairs& pairs : chosen)
      pairs.resize(std::min(pairs.size(), (kFewest - 1) / groups_.size() + 1));
    return chosen;
  }

  // Decides some more pairs of each group that needs them. Says whether there were any.
  bool run_round(double timeout, BoardRun& run) const {
    // Larger rounds run faster, and go further past a sample that is enough.
    constexpr std::size_t kSmallestRound = 20;
    constexpr std::size_t kDecidedPerNew = 8;
    std::vector<Pairs> next;
    for (const Pairs& pairs : groups_) {
      const Tally tally = tally_of(pairs, run.rows);
      if (tally.pairs == pairs.size() || is_enough(tally, pairs.size(), groups_.size())) continue;
      const std::size_t wanted = std::max(kSmallestRound, tally.pairs / kDecidedPerNew);
      const auto round =
          std::span(pairs).subspan(tally.pairs, std::min(wanted, pairs.size() - tally.pairs));
      next.emplace_back(round.begin(), round.end());
    }
    if (next.empty() || !run_untried(next, &Pair::row, timeout, run)) return false;
    for (Pairs& pairs : next)
      std::erase_if(pairs, [&](Pair one) { return run.rows[one.row].verdict != Verdict::ac; });
    return run_untried(next, &Pair::partner, timeout, run);
  }

  // One board of each pair, with the groups side by side. False if the run was called off.
  bool run_untried(const std::vector<Pairs>& groups, std::size_t Pair::* side, double timeout,
                   BoardRun& run) const {
    std::set<std::size_t> taken;
    std::vector<Rows> rows(groups.size());
    for (std::size_t group = 0; group < groups.size(); ++group) {
      for (const Pair& pair : groups[group]) {
        if (!run.rows[pair.*side].verdict && taken.insert(pair.*side).second)
          rows[group].push_back(pair.*side);
      }
    }
    std::vector<double> slowest(groups.size());
    parallel_for_each(groups.size(), [&](std::size_t group) {
      const BoardRun part = run_boards(runner_, timeout, boards_at(rows[group], boards_), rule_);
      for (std::size_t at = 0; at < part.rows.size(); ++at)
        run.rows[rows[group][at]] = part.rows[at];
      slowest[group] = part.slowest_seconds;
    });
    run.slowest_seconds = std::max(run.slowest_seconds, std::ranges::max(slowest));
    return std::ranges::all_of(taken,
                               [&](std::size_t row) { return run.rows[row].verdict.has_value(); });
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
    const BoardRun again = run_boards(runner_, budget_.limit, {&longest, 1}, rule_);
    const bool ends = again.rows[0].verdict && !exceeds_a_limit(again.rows[0]);
    return ends ? std::optional(again.slowest_seconds) : std::nullopt;
  }

  const Runner& runner_;
  const TimeBudget& budget_;
  std::span<const Board> boards_;
  std::vector<Pairs> groups_;
  StopRule rule_;
};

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
  const std::vector<Pairs> pairs = pairs_by_group(boards, groups);
  std::vector<GroupResult> results(groups.size());
  parallel_for_each(groups.size(), [&](std::size_t group) {
    GroupResult& result = results[group];
    result.name = groups[group].name;
    result.total = pairs[group].size();
    Rows partners;
    for (const auto& [row, partner] : pairs[group]) {
      result.tried += rows[row].verdict ? 1 : 0;
      result.passed += rows[row].verdict == Verdict::ac ? 1 : 0;
      if (partner != row) partners.push_back(partner);
    }
    result.is_paired = !partners.empty();
    const Tally tally = tally_of(pairs[group], rows);
    result.share = static_cast<double>(tally.passed) /
                   static_cast<double>(std::max<std::size_t>(tally.pairs, 1));
    std::optional<std::size_t> failed = smallest_failure(groups[group].members, rows, boards);
    if (!failed && result.share < 1) failed = smallest_failure(partners, rows, boards);
    if (failed && fresh) result.failure = shown_failure(boards[*failed], rows[*failed], fresh);
  });
  return results;
}

}  // namespace puyo
