#pragma once

#include <vector>

#include "judge/trial/board_run.h"

namespace puyo {

// Of each kind among the failures of this run, the smallest that can be found, as a fresh process
// shows it. Empty if that does not repeat the first. While shrinking, a run counts as a hang after
// `timeout`.
std::vector<Counterexample> findings_in(const Runners& runners, const BoardRun& run,
                                        const std::vector<Counterexample>& failed, double timeout);

}  // namespace puyo
