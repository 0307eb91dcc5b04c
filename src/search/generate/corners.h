// Boards at the corners of the rules. Few of them change a count, but programs hang or crash there.
#pragma once

#include <vector>

#include "engine/core/board.h"
#include "search/generate/random.h"

namespace puyo {

// Full columns, full rows, and all 72 cells in one group.
std::vector<Board> extreme_boards();

// Every four-cell shape at every position, as the only pop.
std::vector<Board> lone_shape_boards(Random& random);

// A full board whose top row pops after the first step. Nothing falls into the top row, so the
// profiles almost never make one.
Board late_top_row_board(Random random);

}  // namespace puyo
