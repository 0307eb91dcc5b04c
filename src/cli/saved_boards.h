#pragma once

#include <string_view>

#include "cli/command.h"
#include "core/board.h"
#include "os/files.h"

namespace puyo {

Option out_option();

// Writes LABEL-HASH.in, which is exactly a program's input, and its answer as LABEL-HASH.ans.
// Returns the path of the first.
Path save_board(const Path& folder, std::string_view label, const Board& board);

}  // namespace puyo
