#pragma once

#include <cstddef>
#include <functional>
#include <optional>
#include <vector>

#include "engine/core/candidate.h"
#include "programs/languages/program.h"
#include "programs/running/time_budget.h"

namespace puyo {

// Runs a submission on boards. Safe on any thread.
struct Runner {
  // Gives outcomes for the first of the boards, at least one. A board hangs after `timeout`.
  std::function<std::vector<Outcome>(std::span<const Board>, double timeout)> ask;
  // How many boards to give it in this turn, of `total` in all.
  std::size_t (*batch_size)(std::size_t turn, std::size_t total) = one_board;
  // How many of a faster runner's results it repeats. The more it costs, the fewer.
  std::size_t passes_to_recheck = 32;
  std::size_t failures_to_recheck = 8;

  // Asks again until every board has its outcome.
  Candidate with_timeout(double timeout) const;

  static std::size_t one_board(std::size_t /*turn*/, std::size_t /*total*/) { return 1; }
  static std::size_t all_boards(std::size_t /*turn*/, std::size_t total) { return total; }
};

// All that a trial knows of a submission.
struct Runners {
  std::vector<Runner> all;  // the fastest first; the last starts fresh processes, and is the truth
  TimeBudget budget = {};
  Interface interface = Interface::whole_program;
  ColourSet colours = {};  // of the boards that it may be given

  Candidate fastest(std::optional<double> timeout = std::nullopt) const {
    return all.front().with_timeout(timeout.value_or(budget.limit));
  }
  Candidate fresh(std::optional<double> timeout = std::nullopt) const {
    return all.back().with_timeout(timeout.value_or(budget.for_verdict()));
  }
  // This one and the slower ones.
  Runners from(std::size_t first) const {
    return {
        {all.begin() + static_cast<std::ptrdiff_t>(first), all.end()}, budget, interface, colours};
  }
  Runners fresh_only() const { return from(all.size() - 1); }
};

// Their processes last as long as they, or a candidate from them.
Runners runners_of(const Program& program);

}  // namespace puyo
