#pragma once

#include <optional>
#include <vector>

#include "engine/core/counterexample.h"
#include "judge/languages/program.h"

namespace puyo {

// A cause of failure that is not the submission's logic, and what --lenient does about it.
struct Remedy {
  Note cause;
  std::string action;
  Attempt attempt;
  Prepared prepared;
};

// Finds a workaround by trying it: it must let the source compile, or mend what the program does
// with `failing_board`. Those whose ids are in `used` are not tried again.
std::optional<Remedy> find_remedy(Builder& builder, const Attempt& attempt,
                                  const Prepared& prepared, const Board& failing_board,
                                  const Words& used);

}  // namespace puyo
