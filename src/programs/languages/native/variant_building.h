#pragma once

#include "programs/languages/program.h"

namespace puyo {

// Nothing if the compiled source is no variant: it has a main, or lacks puyo_chains.
std::optional<Prepared> prepare_variant(Builder& builder, const Attempt& attempt);

// Ends the job by linking these objects and libraries with the driver, by a C or C++ compiler.
Prepared link_variant(Builder& builder, const Toolchain& toolchain, const Attempt& attempt,
                      BuildJob job, Words objects);

}  // namespace puyo
