#pragma once

#include <span>
#include <vector>

#include "judge/trial/trial.h"
#include "results/board_set.h"
#include "results/run_result.h"

namespace puyo {

// Runs every board of every group in the way that held in `trial`, and gives a row for each board.
// A group is left after 20 hangs, or after one if the program hangs on a board of every group.
std::vector<BoardVerdict> try_every_board(Entrant entrant, const Trial& trial,
                                          std::span<const Board> boards,
                                          std::span<const BoardGroup> groups);

std::vector<GroupResult> tally_groups(std::span<const BoardVerdict> rows,
                                      std::span<const BoardGroup> groups);

}  // namespace puyo
