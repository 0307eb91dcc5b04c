// Chooses workarounds by trying them: each is kept only if the sample goes better with it.
#pragma once

#include <functional>
#include <optional>
#include <vector>

#include "judge/lenient/workarounds.h"

namespace puyo {

// An attempt, as its compiler left it.
struct Compiled {
  const Language* language = nullptr;
  std::string compiler_output;
  Candidate program = nullptr;  // null if it did not compile
  ColourSet colours = {};       // of the boards that it may be given
};

// Nothing if this machine lacks the language.
using Compile = std::function<std::optional<Compiled>(const Attempt&)>;

struct WorkedAround {
  Attempt attempt;                 // with the workarounds; its `reading` has those for the output
  std::vector<Workaround> builds;  // the others
};

// For an attempt that does not compile, or that fails on a board. Nothing if no further workaround
// helps, or if even with them it does not compile.
std::optional<WorkedAround> choose_workarounds(const WorkedAround& so_far, const Compiled& compiled,
                                               const Board& failed, const Compile& compile);

}  // namespace puyo
