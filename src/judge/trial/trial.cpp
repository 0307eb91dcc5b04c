#include "judge/trial/trial.h"

#include <algorithm>
#include <atomic>
#include <csignal>
#include <set>

#include "batch/jobs.h"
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

bool next_way_passes_too(const Entrant& entrant, const Trial& trial, const Sweep& swept,
                         std::span<const Board> boards) {
  const std::vector<Board>& passed = trial.evidence.passed;
  if (passed.empty()) return true;
  const std::size_t spread = entrant.ways[0].passes_to_repeat;
  std::set<Board> chosen;
  for (std::size_t k = 0; k < spread; ++k)
    chosen.insert(passed[k * (passed.size() - 1) / (spread - 1)]);
  if (swept.slowest_pass_seconds > entrant.time_limit / 10 && swept.slowest_pass < trial.tried)
    chosen.insert(boards[swept.slowest_pass]);
  const std::vector<Board> sample(chosen.begin(), chosen.end());
  const Candidate referee = entrant.ways[1].open(std::nullopt);
  std::atomic<bool> hold = true;
  parallel_for_each(sample.size(), [&](std::size_t index) {
    if (hold && first_failure(referee, {&sample[index], 1})) hold = false;
  });
  return hold;
}

// A hang may hide a second mistake, and one says too little for a diagnosis. So more boards are
// tried, with little patience, and are not counted.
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

// Nothing if a slower way does not bear it out.
std::optional<Trial> try_fastest_way(const Entrant& entrant, std::span<const Board> boards,
                                     const TrialPlan& plan) {
  const bool is_refereed = entrant.ways.size() > 1;
  const Sweep swept = sweep(entrant.fastest(), entrant.takes_batches, boards, plan.sweep);
  Trial trial = tally(swept, boards);
  if (is_refereed && !next_way_passes_too(entrant, trial, swept, boards)) return std::nullopt;
  if (swept.failures.empty()) return trial;

  const std::vector<Counterexample>& failed = trial.evidence.failed;
  const double quick = quick_limit(entrant.time_limit, swept.slowest_pass_seconds);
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
  for (Entrant rest = entrant;; rest.ways.erase(rest.ways.begin())) {
    std::optional<Trial> trial = try_fastest_way(rest, boards, plan);
    if (trial && blames_the_machine(*trial)) trial = try_fastest_way(rest, boards, plan);
    if (!trial) continue;
    trial->warm_runner_differed = entrant.ways.size() > 1 && rest.ways.size() == 1;
    return *trial;
  }
}

}  // namespace puyo
