#pragma once

#include "judge/languages/program.h"
#include "judge/trial/entrant.h"

namespace puyo {

// A program or a variant. Its processes last as long as the entrant or a candidate from it.
Entrant entrant_of(const Program& program);

}  // namespace puyo
