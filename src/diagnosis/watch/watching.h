#pragma once

#include "diagnosis/watch/following.h"
#include "programs/languages/program.h"

namespace puyo {

// Nothing if its language has no watcher, or it does not build under one.
std::optional<Watched> under_watcher(Builder& builder, const Prepared& prepared);

// Looks inside a program on each board that it failed. Files have the project's names for them;
// that of a lone source is empty.
void watch_failures(Builder& builder, const Prepared& prepared,
                    std::vector<Counterexample>& findings);

}  // namespace puyo
