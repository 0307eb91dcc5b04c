#pragma once

#include <vector>

#include "engine/reading/board_files.h"
#include "results/board_set.h"
#include "results/run_result.h"

namespace puyo {

inline constexpr std::size_t kMostGradingBoards = 1'000'000;

// Boards to grade with. Floating ones are left out unless wanted, as are those in other colours.
// Stated answers are checked but never used. All this adds to `notes`. Throws InputError, also if
// all the boards are floating.
BoardSet read_grading_boards(const std::vector<BoardFile>& files, const ReadOptions& options,
                             bool with_floating, const ColourSet& colours,
                             std::vector<Note>& notes);

}  // namespace puyo
