#pragma once

#include "engine/core/board.h"
#include "search/generate/random.h"
#include "search/generate/rewinder.h"

namespace puyo {

enum class Leftovers { either, none, some };

// The longest chain that we can make in so many colours.
int most_chains(int colours, Leftovers leftovers = Leftovers::either);

// A settled board of exactly this many steps, in the first so many colours. With kMaxChains no puyo
// can be left over, and with 0 and none left over the board is empty.
Board board_of_chains(int chains, Leftovers leftovers, int colours, Random& random);

// Adds one step before the board's first, of up to this many groups, which are often larger than
// four. Changes nothing and returns false if it finds no way.
bool add_earlier_step(Rewinder& board, int groups, int colours, Random& random);

}  // namespace puyo
