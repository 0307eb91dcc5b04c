#pragma once

#include <cstddef>
#include <span>

#include "judge/trial/board_run.h"
#include "results/board_set.h"
#include "search/faults/diagnosis.h"

namespace puyo {

struct TrialPlan {
  StopRule stop = {};
  // For a score. Then every board of each group is tried, or a fair sample if many hang.
  std::span<const BoardGroup> groups = {};
};

// A submission run on a list of boards.
struct Trial {
  std::vector<BoardVerdict> rows;  // one a board
  std::size_t tried = 0;
  std::size_t passed = 0;
  Evidence evidence;  // its failures are in the boards' order
  // One of each kind, shrunk, as a fresh process showed it. The first gives the verdict.
  std::vector<Counterexample> findings;
  Runners runners;      // the one that gave the rows, and the slower ones
  Candidate candidate;  // the first of those, with a short timeout
  bool needed_fresh_processes = false;
  bool was_excused = false;  // a timeout or a kill did not repeat, and was put down to the machine
  bool is_erratic = false;   // a fresh process failed a board, and then did not fail it alike
};

// Runs the boards with the fastest runner. If the slower ones do not bear out its rows, it starts
// again with the next.
Trial run_trial(const Runners& runners, std::span<const Board> boards, const TrialPlan& plan = {});

}  // namespace puyo
