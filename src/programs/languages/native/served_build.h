#pragma once

#include "programs/languages/program.h"

namespace puyo {

// Links the fork server into the job's program, and the batch runner too if it is static: only then
// is all its state in one place. `prefix` marks a word for the C compiler that does the linking.
BuildJob with_runners(BuildJob job, bool is_static, const std::string& prefix = "");

// Says how to start the runners of such a build.
void add_runners(Program& program, const Policy& served, bool is_static);

}  // namespace puyo
