#include "programs/running/runner.h"

#include <algorithm>

#include "programs/running/outcome.h"
#include "programs/running/pool.h"
#include "programs/running/variant.h"
#include "programs/running/warm_runner.h"

namespace puyo {
namespace {

Outcome run_fresh(ChildWithFolder& worker, const Program& program, const Board& board,
                  double timeout) {
  const double limit = program.limits.seconds;
  const auto run_for = [&](double seconds) {
    Limits limits = program.limits;
    limits.seconds = seconds;
    limits.seconds_asleep = std::min(seconds, limit);
    const Run run = worker.child.run(board_text(board), limits);
    worker.folder.clear();
    return outcome_of(run, program.limits, program.reading);
  };
  {
    const auto lock = program.machine_lock->shared();
    Outcome outcome = run_for(timeout);
    if (outcome.seconds <= limit || outcome.seconds >= timeout) return outcome;
  }
  const auto lock = program.machine_lock->exclusive();
  return run_for(limit);
}

Runner fresh_runner(const Program& program) {
  Runner runner{[program, pool = std::make_shared<Pool<ChildWithFolder>>()](
                    std::span<const Board> boards, double timeout) {
    const auto run = [&](ChildWithFolder& worker) {
      return run_fresh(worker, program, boards[0], timeout);
    };
    return std::vector{pool->lend(run, program.fresh)};
  }};
  if (program.starts_slowly) {
    // The usual sample would cost about as much as all the warm boards together.
    runner.passes_to_recheck = 4;
    runner.failures_to_recheck = 2;
  }
  return runner;
}

}  // namespace

Candidate Runner::with_timeout(double timeout) const {
  return [ask = ask, timeout](std::span<const Board> boards) {
    std::vector<Outcome> outcomes;
    while (outcomes.size() < boards.size()) {
      for (Outcome& outcome : ask(boards.subspan(outcomes.size()), timeout))
        outcomes.push_back(std::move(outcome));
    }
    return outcomes;
  };
}

Runners runners_of(const Program& program) {
  Runners runners{{}, {program.limits.seconds}, program.interface, program.colours};
  if (program.warm && !program.is_judged_fresh) {
    const WarmRunner warm(program);
    if (program.boards_in_request > 1) runners.all.push_back(warm.in_batches());
    runners.all.push_back(warm.one_at_a_time());
  }
  runners.all.push_back(program.interface == Interface::variant ? variant_runner(program)
                                                                : fresh_runner(program));
  return runners;
}

}  // namespace puyo
