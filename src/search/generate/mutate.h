#pragma once

#include "engine/core/board.h"
#include "search/generate/random.h"

namespace puyo {

// A nearby board. A settled board stays settled.
Board mutate(const Board& board, Random& random);

}  // namespace puyo
