#pragma once

#include <string_view>

#include "cli/command.h"
#include "core/counterexample.h"
#include "os/files.h"

namespace puyo {

Option out_option();

// Writes LABEL-HASH.in, which is exactly a program's input, and its answer as LABEL-HASH.ans.
void save_board(const Path& folder, std::string_view label, const Board& board);

// The same; but a batch goes whole into LABEL-HASH.txt, with its answers.
void save_counterexample(const Path& folder, std::string_view label, const Counterexample& found);

}  // namespace puyo
