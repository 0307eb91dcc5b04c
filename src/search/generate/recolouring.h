#pragma once

#include <optional>
#include <span>
#include <vector>

#include "engine/core/colour_set.h"
#include "search/generate/random.h"

namespace puyo {

// The board in these colours, such that the same cells pop in each step. One that is in them
// already stays as it is. Nothing if a short search finds no way.
std::optional<Board> in_colours(const Board& board, const ColourSet& colours);

// Those for which there is a way.
std::vector<Board> in_colours(std::span<const Board> boards, const ColourSet& colours);

// The same, or failing that a new board of as many steps, as far as the colours allow.
Board like_in_colours(const Board& board, const ColourSet& colours, Random random);

}  // namespace puyo
