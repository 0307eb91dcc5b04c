#pragma once

#include <cstddef>
#include <span>

#include "judge/trial/sweep.h"
#include "programs/running/entrant.h"
#include "search/faults/diagnosis.h"

namespace puyo {

struct TrialPlan {
  SweepPlan sweep = {};
  bool shrinks = true;
};

// A submission run on a list of boards.
struct Trial {
  std::vector<BoardResult> results;  // one a board
  std::size_t tried = 0;
  std::size_t passed = 0;
  Evidence evidence;  // its failures are in the boards' order
  std::vector<Counterexample>
      findings;         // one of each kind, as a fresh process showed it; the first decides
  Candidate candidate;  // in the way that held, with little timeout for hangs
  double slowest_pass_seconds = 0;
  bool screen_held = false;
  bool warm_runner_differed = false;
  bool is_erratic = false;  // a fresh process failed a board, and then did not fail it alike
};

// Sweeps the boards with the entrant's screen, or else in its fastest way. If the slower ways do
// not bear out the failures, or a sample of the passes, it starts again with the next fastest.
Trial run_trial(const Entrant& entrant, std::span<const Board> boards, const TrialPlan& plan = {});

}  // namespace puyo
