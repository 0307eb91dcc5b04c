#pragma once

#include "programs/running/variant.h"
#include "variants/fuzzing/findings.h"

namespace puyo {

// False if the variant seems to be wrong on a board, or dies. It then goes to `findings`, which has
// the last word.
bool passes_batch(KeptVariant& variant, std::span<const Board> boards, Findings& findings);

}  // namespace puyo
