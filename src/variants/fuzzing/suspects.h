#pragma once

#include "programs/running/variant.h"

namespace puyo {

// A board on which the variant seems to be wrong, or dies. `Findings` has the last word.
std::optional<Board> find_suspect(KeptVariant& variant, std::span<const Board> boards);

}  // namespace puyo
