#pragma once

#include <vector>

#include "engine/core/board.h"

namespace puyo {

// What corpus/suite.txt holds. This takes seconds, so the program carries the file.
std::vector<Board> make_default_suite();

// The default suite, and then ten times as many boards.
std::vector<Board> thorough_suite(const std::vector<Board>& default_suite);

}  // namespace puyo
