#pragma once

#include <span>
#include <string>
#include <vector>

#include "results/board_set.h"

namespace puyo {

// Each board goes to one group, by how it plays out. No group is empty.
std::vector<BoardGroup> groups_by_play(std::span<const Board> boards);

// The subfolders of the folders among `paths`, if any board lies in one; otherwise as above.
std::vector<BoardGroup> groups_for_marks(const BoardSet& set,
                                         const std::vector<std::string>& paths);

}  // namespace puyo
