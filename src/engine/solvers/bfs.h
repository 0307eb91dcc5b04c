// The reference: the solver whose answers define "right". It depends on nothing but the board.
#pragma once

#include "engine/core/board.h"
#include "engine/core/trace.h"

namespace puyo::bfs {

bool pop(Board& board);
void fall(Board& board);

int chains(Board board);
Trace trace(const Board& board);

}  // namespace puyo::bfs
