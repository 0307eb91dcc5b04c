#pragma once

#include "diagnosis/watch/step_structure.h"
#include "results/observation.h"

namespace puyo {

struct StepReading {
  WrongStep wrong_step;
  Observation observation;
  // It leaves puyos; but it may have found them, and erased the empty cells that they fell from.
  bool may_be_stale = false;
  SourcePlace writer = {};  // the line that does it, if it is not something left undone
};

// The first of a step's states that belongs to its fall, or their number.
std::size_t start_of_fall(const StepStates& states, const StepStructure& structure);

// The same groups, under puyos that join nothing. A stale erasure then takes one of those.
Board covered(Board board, const ColourSet& colours);

// What a step did, given that it began on the right board and did not end on `rule.fallen`.
StepReading read_wrong_step(const StepStates& states, const Step& rule,
                            const StepStructure& structure);

}  // namespace puyo
