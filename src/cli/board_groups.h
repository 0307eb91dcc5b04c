#pragma once

#include <string>
#include <vector>

#include "results/board_set.h"

namespace puyo {

// The subfolders of the folders among `paths`, if any board lies in one; otherwise by how the
// boards play out.
std::vector<BoardGroup> groups_for_marks(const BoardSet& set,
                                         const std::vector<std::string>& paths);

}  // namespace puyo
