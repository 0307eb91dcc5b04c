#pragma once

#include <vector>

#include "engine/core/colour_set.h"

namespace puyo {

// What corpus/suite.txt holds. This takes seconds, so the program carries the file.
std::vector<Board> make_default_suite();

// Ten times as many boards, starting with the default suite.
std::vector<Board> thorough_suite(const std::vector<Board>& default_suite);

// As many boards in these colours. Most play as the suite's do, in the same order.
std::vector<Board> suite_in_colours(const std::vector<Board>& suite, const ColourSet& colours);

}  // namespace puyo
