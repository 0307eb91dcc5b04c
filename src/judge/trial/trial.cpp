#include "judge/trial/trial.h"

#include <algorithm>
#include <csignal>

#include "base/jobs/jobs.h"
#include "judge/trial/rechecking.h"
#include "judge/trial/scoring.h"
#include "judge/trial/smallest.h"

namespace puyo {
namespace {

// The boards up to the last failure that the run has kept.
void add_evidence(const BoardRun& run, std::span<const Board> boards, Evidence& evidence) {
  const bool is_cut = run.failures.size() == kEnoughFailures;
  for (std::size_t index = 0; index < (is_cut ? run.failures.rbegin()->first : boards.size());
       ++index) {
    if (run.rows[index].verdict == Verdict::ac) evidence.passed.push_back(boards[index]);
  }
  for (const auto& [index, failure] : run.failures) evidence.failed.push_back(failure);
}

// A hang may hide a second mistake, and one says too little for a diagnosis. So more boards are
// tried, with a short timeout, and are not counted.
void look_further(const Runners& runners, std::span<const Board> rest, double timeout,
                  Evidence& evidence) {
  // More of either would tell a diagnosis more, and take longer.
  constexpr std::size_t kMostBoards = 300;
  constexpr double kMostHangs = 32;
  // Together the hangs take no longer than one did.
  const double hangs = std::clamp(runners.budget.for_verdict() / timeout, 1.0, kMostHangs);
  rest = rest.first(std::min(rest.size(), kMostBoards));
  add_evidence(run_boards(runners.all[0], timeout, rest,
                          {.limits_exceeded = static_cast<std::size_t>(hangs)}),
               rest, evidence);
}

class Judging {
 public:
  Judging(const Runners& runners, std::span<const Board> boards, const TrialPlan& plan)
      : runners_(runners), boards_(boards), plan_(plan), rechecker_(runners) {}

  Trial run() {
    // A timeout or a kill that does not repeat was the machine's doing, unless that goes on.
    constexpr int kMostExcused = 3;
    const std::size_t fresh = runners_.all.size() - 1;
    int excused = 0;
    for (std::size_t level = 0;;) {
      std::optional<Trial> trial = try_level(level);
      if (trial && trial->is_erratic && may_be_the_machine(trial->findings[0].outcome) &&
          excused++ < kMostExcused) {
        const Board& board = trial->findings[0].board;
        rechecker_.remember(board, runners_.fresh()({&board, 1})[0]);
      } else if (trial && (!trial->is_erratic || level == fresh)) {
        trial->needed_fresh_processes = level == fresh && fresh > 0;
        trial->was_excused = excused > 0;
        return *trial;
      } else {
        ++level;
      }
    }
  }

 private:
  static bool may_be_the_machine(const Outcome& outcome) {
    return outcome.kind == Outcome::Kind::time_limit ||
           outcome.cause == Cause{Cause::Kind::signal, SIGKILL};
  }

  // Nothing if the slower runners contradict this one.
  std::optional<Trial> try_level(std::size_t level) {
    const Runner runner = rechecker_.checked(level);
    const TimeBudget& budget = runners_.budget;
    StopRule stop = plan_.stop;
    if (!plan_.groups.empty()) stop.failures = SIZE_MAX;
    stop.goes_on = [&](std::size_t boards) {
      return plan_.stop.goes_on(boards) && rechecker_.trusts(level);
    };
    const BoardRun run = run_until_a_limit(runner, stop);
    // Before any shrinking, which is wasted on a runner that is wrong.
    const bool is_sampled_later = !plan_.groups.empty() && run.tried() < boards_.size();
    if (!is_sampled_later && !holds(level, run)) return std::nullopt;

    Trial trial;
    trial.runners = runners_.from(level);
    BoardRun whole = run;
    // Side by side, since confirming a hang keeps one core waiting.
    parallel_for_each(is_sampled_later ? 2 : 1, [&](std::size_t task) {
      if (task == 0) return add_findings(run, trial);
      run_rest_of_groups(runner, budget, boards_, plan_.groups, stop.goes_on, whole);
    });
    if (is_sampled_later && !holds(level, whole)) return std::nullopt;
    trial.tried = whole.tried();
    trial.passed = whole.passed();
    Evidence& evidence = trial.evidence;
    evidence.is_as_counted = evidence.passed.size() == trial.passed &&
                             evidence.passed.size() + evidence.failed.size() == trial.tried &&
                             !is_sampled_later;
    trial.rows = std::move(whole.rows);
    return trial;
  }

  BoardRun run_until_a_limit(const Runner& runner, const StopRule& stop) const {
    const TimeBudget& budget = runners_.budget;
    // For a score, a hang after the first failure is left to its group, and not waited for here.
    if (!plan_.groups.empty()) {
      BoardRun run = run_boards(runner, budget.for_warm_runner(), boards_, stop);
      const auto hang = std::ranges::find(run.rows, Verdict::tle, &BoardVerdict::verdict);
      if (hang == run.rows.end()) return run;
      *hang = {};
      if (run.failures.size() > 1) return run;
    }
    return run_boards(runner, budget.for_verdict(), boards_, stop);
  }

  bool holds(std::size_t level, const BoardRun& run) {
    return rechecker_.trusts(level) && rechecker_.samples_agree(level, boards_, run, plan_.groups);
  }

  void add_findings(const BoardRun& run, Trial& trial) const {
    const Runners& runners = trial.runners;
    const double timeout = runners.budget.for_hang(run.slowest_seconds);
    trial.candidate = runners.fastest(timeout);
    add_evidence(run, boards_, trial.evidence);
    const std::vector<Counterexample>& failed = trial.evidence.failed;
    if (failed.empty()) return;
    const bool is_program = runners.interface == Interface::whole_program;
    if (is_program && failed.back().outcome.kind == Outcome::Kind::time_limit && run.passed() > 0)
      look_further(runners, boards_.subspan(run.tried()), timeout, trial.evidence);
    trial.findings = findings_in(runners, run, failed, timeout);
    trial.is_erratic = trial.findings.empty() || (is_program && runners.all.size() == 1 &&
                                                  !rechecker_.failures_repeat(boards_, run));
    if (trial.findings.empty()) trial.findings = {failed[0]};
  }

  const Runners& runners_;
  std::span<const Board> boards_;
  const TrialPlan& plan_;
  Rechecker rechecker_;
};

}  // namespace

Trial run_trial(const Runners& runners, std::span<const Board> boards, const TrialPlan& plan) {
  return Judging(runners, boards, plan).run();
}

}  // namespace puyo
