#include "judge/trial/trial.h"

#include <algorithm>
#include <atomic>
#include <csignal>
#include <set>
#include <utility>

#include "base/jobs/jobs.h"
#include "judge/trial/confirmation.h"
#include "search/shrink/failure.h"

namespace puyo {
namespace {

Trial tally(const Sweep& swept, std::span<const Board> boards) {
  Trial trial;
  trial.results = swept.results;
  trial.evidence.failed = swept.failures;
  for (std::size_t index = 0; index < boards.size(); ++index) {
    if (swept.results[index] == BoardResult::passed) trial.evidence.passed.push_back(boards[index]);
  }
  trial.passed = trial.evidence.passed.size();
  trial.tried = trial.passed + swept.failures.size();
  return trial;
}

// The slowest of the passes that the way repeated; nothing if it failed one.
std::optional<double> repeat_passes(const Way& way, const std::vector<Board>& passed,
                                    const std::vector<Board>& doubtful) {
  const std::size_t first = std::min(way.first_to_repeat, passed.size());
  std::set<Board> chosen(passed.begin(), passed.begin() + static_cast<std::ptrdiff_t>(first));
  for (std::size_t k = 1; k <= way.spread_to_repeat && !passed.empty(); ++k)
    chosen.insert(passed[k * (passed.size() - 1) / way.spread_to_repeat]);
  chosen.insert(doubtful.begin(), doubtful.end());
  const std::vector<Board> sample(chosen.begin(), chosen.end());
  const Candidate referee = way.open(std::nullopt);
  std::vector<double> seconds(sample.size() + 1);
  std::atomic<bool> hold = true;
  parallel_for_each(sample.size(), [&](std::size_t index) {
    if (!hold) return;
    const Outcome outcome = referee({&sample[index], 1})[0];
    seconds[index] = outcome.seconds;
    if (judge_outcome(sample[index], outcome)) hold = false;
  });
  return hold ? std::optional(std::ranges::max(seconds)) : std::nullopt;
}

// Each slower way repeats some passes. Gives the time of the slowest pass in the fastest way, or
// nothing if one of them failed.
std::optional<double> referee_passes(const Entrant& entrant, const Trial& trial, const Sweep& swept,
                                     std::span<const Board> boards,
                                     const std::optional<Board>& disputed) {
  std::vector<Board> doubtful;
  if (disputed && std::ranges::count(trial.evidence.passed, *disputed) > 0)
    doubtful.push_back(*disputed);
  if (swept.slowest_pass_seconds > entrant.time_limit / (entrant.screen ? 40 : 10) &&
      swept.slowest_pass < trial.tried)
    doubtful.push_back(boards[swept.slowest_pass]);
  // Side by side, since a way may need only one process, and be slow to start it.
  std::vector<std::optional<double>> seconds(entrant.ways.size(), swept.slowest_pass_seconds);
  parallel_for_each(entrant.ways.size(), [&](std::size_t way) {
    if (way > 0 || entrant.screen)
      seconds[way] = repeat_passes(entrant.ways[way], trial.evidence.passed, doubtful);
  });
  return std::ranges::all_of(seconds, &std::optional<double>::has_value) ? seconds[0]
                                                                         : std::nullopt;
}

// One true failure must not vouch for others that a faster way has invented.
bool failures_hold(const Entrant& entrant, const std::vector<Counterexample>& failures) {
  const std::size_t count = std::min(entrant.ways.back().spread_to_repeat, failures.size());
  const Candidate fresh = entrant.fresh();
  std::atomic<bool> hold = true;
  parallel_for_each(count, [&](std::size_t k) {
    const Counterexample& failure = failures[(k + 1) * failures.size() / count - 1];
    if (!failure.outcome.exceeds_a_limit() && !first_failure(fresh, {&failure.board, 1}))
      hold = false;
  });
  return hold;
}

// A hang may hide a second mistake, and one says too little for a diagnosis. So more boards are
// tried, with little timeout, and are not counted.
void look_further(const Entrant& entrant, std::span<const Board> boards, double seconds,
                  Trial& trial) {
  constexpr std::size_t kMostBoards = 300;
  constexpr std::size_t kMostHangs = 32;
  const std::size_t most_hangs =
      std::min(kMostHangs, static_cast<std::size_t>(2 * entrant.time_limit / seconds));
  const Candidate hasty = entrant.fastest(seconds);
  std::size_t hangs = 0;
  for (std::size_t index = trial.tried;
       index < std::min(boards.size(), trial.tried + kMostBoards) && hangs < most_hangs; ++index) {
    trial.evidence.is_as_counted = false;
    if (const auto failure = first_failure(hasty, boards.subspan(index, 1))) {
      trial.evidence.failed.push_back(*failure);
      hangs += failure->outcome.exceeds_a_limit() ? 1 : 0;
    } else {
      trial.evidence.passed.push_back(boards[index]);
    }
  }
}

void add_other_kinds(const Entrant& entrant, double quick_seconds, Trial& trial) {
  std::set<Outcome::Kind> kinds{trial.findings[0].outcome.kind};
  const std::vector<Counterexample>& failed = trial.evidence.failed;
  for (auto failure = failed.begin(); failure != failed.end(); ++failure) {
    if (!kinds.insert(failure->outcome.kind).second) continue;
    if (const auto found = shrink_and_confirm(entrant, {failure, failed.end()}, quick_seconds))
      trial.findings.push_back(*found);
  }
}

// Nothing if a slower way does not bear it out. A board on which the screen was overruled is kept
// in `disputed`, since the way that overruled it may be the one that is wrong.
std::optional<Trial> try_fastest_way(const Entrant& entrant, std::span<const Board> boards,
                                     const TrialPlan& plan, std::optional<Board>& disputed) {
  const bool is_refereed = entrant.screen || entrant.ways.size() > 1;
  const Sweep swept = sweep(entrant, boards, plan.sweep);
  if (swept.disputed) {
    disputed = swept.disputed;
    return std::nullopt;
  }
  Trial trial = tally(swept, boards);
  const std::optional<double> slowest_pass =
      referee_passes(entrant, trial, swept, boards, disputed);
  if (!slowest_pass) return std::nullopt;
  trial.slowest_pass_seconds = *slowest_pass;
  if (swept.failures.empty()) return trial;
  if (is_refereed && !failures_hold(entrant, swept.failures)) return std::nullopt;

  const std::vector<Counterexample>& failed = trial.evidence.failed;
  const double quick = quick_limit(entrant.time_limit, *slowest_pass);
  if (plan.shrinks && !entrant.takes_batches &&
      failed.back().outcome.kind == Outcome::Kind::time_limit && trial.passed > 0)
    look_further(entrant, boards, quick, trial);
  const std::optional<Counterexample> confirmed =
      entrant.takes_batches ? confirm_in_batch(entrant, swept.first_failing_batch, failed[0])
      : plan.shrinks        ? shrink_and_confirm(entrant, failed, quick)
                            : confirm(entrant, failed[0]);
  if (!confirmed && is_refereed) return std::nullopt;
  trial.findings = {confirmed.value_or(failed[0])};
  trial.is_erratic = !confirmed;
  trial.candidate = entrant.fastest(quick);
  if (confirmed && plan.shrinks && !entrant.takes_batches) add_other_kinds(entrant, quick, trial);
  return trial;
}

// A timeout or a kill that does not repeat was the machine's doing.
bool blames_the_machine(const Trial& trial) {
  if (!trial.is_erratic) return false;
  const Outcome& outcome = trial.findings[0].outcome;
  return outcome.kind == Outcome::Kind::time_limit ||
         outcome.cause == Cause{Cause::Kind::signal, SIGKILL};
}

}  // namespace

Trial run_trial(const Entrant& entrant, std::span<const Board> boards, const TrialPlan& plan) {
  const auto drop_fastest = [](Entrant& rest) {
    if (!std::exchange(rest.screen, nullptr)) rest.ways.erase(rest.ways.begin());
  };
  std::optional<Board> disputed;
  for (Entrant rest = entrant;; drop_fastest(rest)) {
    std::optional<Trial> trial = try_fastest_way(rest, boards, plan, disputed);
    if (trial && blames_the_machine(*trial)) trial = try_fastest_way(rest, boards, plan, disputed);
    if (!trial) continue;
    trial->warm_runner_differed =
        (entrant.screen || entrant.ways.size() > 1) && !rest.screen && rest.ways.size() == 1;
    trial->screen_held = rest.screen != nullptr;
    return *trial;
  }
}

}  // namespace puyo
