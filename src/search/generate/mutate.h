#pragma once

#include "engine/core/colour_set.h"
#include "search/generate/random.h"

namespace puyo {

// A nearby board. A settled board stays settled, and one in these colours stays in them.
Board mutate(const Board& board, Random& random, const ColourSet& colours = {});

}  // namespace puyo
