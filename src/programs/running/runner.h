#pragma once

#include "programs/languages/program.h"
#include "programs/running/entrant.h"

namespace puyo {

// A program or a variant. Its processes last as long as the entrant or a candidate from it.
Entrant entrant_of(const Program& program);

}  // namespace puyo
