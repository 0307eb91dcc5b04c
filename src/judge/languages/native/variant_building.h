#pragma once

#include "judge/languages/program.h"

namespace puyo {

// Nothing if the compiled source is no variant: it has a main, or lacks puyo_chains.
std::optional<Prepared> prepare_variant(Builder& builder, const Attempt& attempt);

}  // namespace puyo
