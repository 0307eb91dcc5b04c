#pragma once

#include <vector>

#include "engine/core/board.h"

namespace puyo {

// corpus/suite.txt: settled boards, the problem's sample and then the most telling first.
std::vector<Board> built_in_suite();

}  // namespace puyo
