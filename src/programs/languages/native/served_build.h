#pragma once

#include "programs/languages/program.h"

namespace puyo {

inline constexpr const char* kNativeRunner = "src/programs/languages/native/runner.c";

// Links the warm runner into the job's program. `prefix` marks a word for the C compiler that does
// the linking.
BuildJob with_runner(BuildJob job, bool is_static, const std::string& prefix = "");

// How to start the warm runner of a build that `fresh` starts.
Policy served(Policy fresh);

}  // namespace puyo
