#pragma once

#include <cstddef>
#include <functional>
#include <optional>
#include <span>

#include "judge/running/runner.h"
#include "search/faults/diagnosis.h"

namespace puyo {

// A program run on a list of boards.
struct Trial {
  std::size_t tried = 0;  // the first so many
  std::size_t passed = 0;
  Evidence evidence;                             // its failures are in the boards' order
  std::optional<Counterexample> counterexample;  // shrunk, and as a fresh process showed it
  bool warm_runner_differed = false;
  bool is_erratic = false;  // a fresh process failed a board, and then did not fail it alike

  // Counts the next board, and says whether to go on.
  bool add(const Board& board, const std::optional<Counterexample>& failure);
};

// Runs the boards in parallel, warm where it can. It stops at the first that passes a limit, or
// at the 200th failure, and gives the same result for any number of jobs. If a fresh process does
// not bear out the failure, or a sample of the passes, it starts again with fresh processes only.
Trial run_trial(Builder& builder, const Program& program, std::span<const Board> boards,
                const std::function<void()>& on_board);

}  // namespace puyo
