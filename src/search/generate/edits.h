// Small changes to a board, and the measures that tell boards apart.
#pragma once

#include <vector>

#include "engine/core/colour_set.h"
#include "search/generate/random.h"

namespace puyo {

// The cells of one group, in ascending order.
using Group = std::vector<int>;

// Every group, however small.
std::vector<Group> find_groups(const Board& board);

// Above, below, left, right; those that are on the board.
const std::vector<int>& neighbours(int cell);

int count_colours(const Board& board);

Board settled(Board board);
Board mirrored(const Board& board);
// kColours[i] becomes palette[i].
Board recoloured(Board board, const Palette& palette);
// Swaps these colours among themselves.
Board in_any_colours(const Board& board, Random& random, const ColourSet& colours = {});
// The colours in the order of kColours as they first appear from the bottom left.
Board with_first_colours(const Board& board);
// The same for all boards that are each other's mirror image or recolouring.
Board canonical(const Board& board);
// The columns to its right move left, and the last becomes empty.
Board without_column(Board board, int column);

}  // namespace puyo
