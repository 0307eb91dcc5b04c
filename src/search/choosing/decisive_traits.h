#pragma once

#include <cstdint>
#include <vector>

#include "engine/core/board.h"

namespace puyo {

// The details of the rules on which this board's answer depends, each as a number. A detail is
// decisive if getting it wrong, once, changes the count: a group that fails to pop, a puyo that
// fails to fall, two puyos joined that do not touch.
std::vector<std::uint32_t> decisive_traits(const Board& board);

}  // namespace puyo
