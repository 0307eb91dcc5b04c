#pragma once

#include <span>
#include <vector>

#include "results/board_set.h"

namespace puyo {

// Each board goes to one group, by how it plays out. No group is empty.
std::vector<BoardGroup> groups_by_play(std::span<const Board> boards);

}  // namespace puyo
