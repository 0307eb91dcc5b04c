// Finds a program's board by experiment, whatever its name, type, padding or direction.
#pragma once

#include <array>
#include <vector>

#include "diagnosis/watch/watch_log.h"

namespace puyo {

// Where a program keeps one copy of the board.
struct BoardCopy {
  std::array<Address, kCells> addresses{};
  std::array<int, kColours.size()> codes{};  // of the colours
};

// Full boards on which nothing pops. Each cell has its own pattern of equal and unequal colours
// across them. On the first, no two neighbours are alike.
const std::vector<Board>& finding_boards();

// From the last values of the runs on those boards.
std::vector<BoardCopy> find_board_copies(const std::vector<WatchLog>& runs);

}  // namespace puyo
