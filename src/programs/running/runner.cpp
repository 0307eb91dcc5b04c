#include "programs/running/runner.h"

#include <algorithm>

#include "programs/running/batches.h"
#include "programs/running/outcome.h"
#include "programs/running/pool.h"
#include "programs/running/variant.h"

namespace puyo {
namespace {

// Asks one program about one board after another, on one thread at a time.
class Runner {
 public:
  Runner(Program program, const Policy& policy)
      : program_(std::move(program)),
        is_warm_(policy.serves),
        child_(in_folder(policy, folder_.path())) {}

  Outcome ask(const Board& board, std::optional<double> timeout) {
    constexpr double kBorderline = 1.5;
    const double limit = program_.limits.seconds;
    {
      const auto lock = program_.machine_lock->shared();
      if (timeout || is_warm_) return run(board, timeout.value_or(limit));
      Outcome outcome = run(board, kBorderline * limit);
      const bool borderline = outcome.seconds > limit && outcome.seconds < kBorderline * limit;
      if (outcome.kind != Outcome::Kind::time_limit || !borderline) return outcome;
    }
    const auto lock = program_.machine_lock->exclusive();
    return run(board, limit);
  }

 private:
  Outcome run(const Board& board, double timeout) {
    Limits limits = program_.limits;
    limits.seconds = timeout;
    limits.seconds_asleep = std::min(timeout, program_.limits.seconds);
    Run run = child_.run(board_text(board), limits);
    // The JVM reports wall time. The slowest warm pass is repeated fresh, where the time is exact.
    if (is_warm_) run.seconds = std::min(run.seconds, program_.limits.seconds);
    folder_.clear();
    return outcome_of(run, program_.limits, program_.reading);
  }

  Program program_;
  bool is_warm_;
  ScratchFolder folder_;
  Child child_;
};

Way way_of(const Program& program, const Policy& policy) {
  const auto pool = std::make_shared<Pool<Runner>>();
  const auto open = [=](std::optional<double> timeout) {
    return one_at_a_time([=](const Board& board) {
      return pool->lend([&](Runner& runner) { return runner.ask(board, timeout); }, program,
                        policy);
    });
  };
  return program.starts_slowly && !policy.serves ? Way{open, 1, 2} : Way{open};
}

}  // namespace

Entrant entrant_of(const Program& program) {
  Entrant entrant{{}, program.limits.seconds, program.interface == Interface::variant};
  if (program.warm) entrant.ways.push_back(way_of(program, *program.warm));
  entrant.ways.push_back(program.interface == Interface::variant ? variant_way(program)
                                                                 : way_of(program, program.fresh));
  if (program.batch) {
    entrant.screen = Batches(program).screen();
    // The first boards are the most telling.
    entrant.ways[0].first_to_repeat = 64;
    entrant.ways[0].spread_to_repeat = 32;
  }
  return entrant;
}

}  // namespace puyo
