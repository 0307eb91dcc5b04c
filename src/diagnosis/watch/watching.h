#pragma once

#include "diagnosis/watch/following.h"
#include "programs/languages/program.h"

namespace puyo {

// Nothing if its language has no watcher, or it does not build under one.
std::optional<Watched> under_watcher(Builder& builder, const Prepared& prepared,
                                     const std::string& file);

// Looks inside a program on each board that it failed. `file` is what the places call its source.
// The lines of a project are those of its whole source.
void watch_failures(Builder& builder, const Prepared& prepared, const std::string& file,
                    std::vector<Counterexample>& findings);

}  // namespace puyo
