#pragma once

#include "judge/languages/program.h"
#include "judge/trial/entrant.h"

namespace puyo {

// Each call is one batch in a fresh process. Where a batch's answer differs from the single one, it
// is the outcome.
Way variant_way(const Program& program);

}  // namespace puyo
