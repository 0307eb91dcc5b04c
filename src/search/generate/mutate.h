#pragma once

#include "engine/core/board.h"
#include "search/generate/random.h"

namespace puyo {

// A nearby board. A settled board stays settled.
Board mutate(const Board& board, Random& random);

// Some columns of each.
Board cross(const Board& first, const Board& second, Random& random);

}  // namespace puyo
