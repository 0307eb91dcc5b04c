// The code under test, as the libFuzzer entry sees it. fuzz_variant.cpp and fuzz_program.cpp each
// define this.
#pragma once

#include <span>

#include "engine/core/board.h"

namespace puyo::subject {

void set_up();

bool is_right_on(const Board& board, int chains);

bool takes_batches();
bool is_right_on_batch(std::span<const Board> boards, std::span<const int> chains);

}  // namespace puyo::subject
