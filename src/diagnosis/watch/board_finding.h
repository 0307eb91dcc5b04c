// Finds a program's board by experiment, whatever its name, type, padding or direction.
#pragma once

#include <array>
#include <optional>
#include <vector>

#include "diagnosis/watch/watch_log.h"
#include "engine/core/colour_set.h"

namespace puyo {

// Where a program keeps one copy of the board.
struct BoardCopy {
  std::array<Address, kCells> addresses{};
  std::array<std::optional<int>, kColours.size()> codes{};  // of the colours that it was shown
};

// Full boards on which nothing pops. Each cell has its own pattern of equal and unequal colours
// across them. On the first, no two neighbours are alike. There are none in fewer than three
// colours.
std::vector<Board> finding_boards(const ColourSet& colours);

// From the last values of the runs on those boards.
std::vector<BoardCopy> find_board_copies(const std::vector<WatchLog>& runs);

}  // namespace puyo
