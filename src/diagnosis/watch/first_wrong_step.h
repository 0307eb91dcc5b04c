// Holds a run's steps against the rules, one after another.
#pragma once

#include <optional>
#include <vector>

#include "diagnosis/watch/step_reading.h"
#include "results/counterexample.h"

namespace puyo {

// Nothing if every board was right. `steps` is cut after the one that went wrong. The last one
// `is_last_open` if it runs to the end of the log, and not to a visit to the step marker.
std::optional<StepReading> first_wrong_step(std::vector<StepStates>& steps, const Trace& rules,
                                            const StepStructure& structure, bool was_stopped,
                                            bool is_last_open);

// Of a long step, only the ends of the pop and of the fall are added. `found` has its file already.
void add_moments(const StepStates& states, int step, const StepStructure& structure,
                 Counterexample& found);

}  // namespace puyo
