#pragma once

#include <functional>
#include <vector>

#include "engine/core/board.h"

namespace puyo {

// Every settled board of exactly this many puyos in at most this many colours, once up to
// recolouring.
void for_each_board(int puyos, int colours, const std::function<void(const Board&)>& visit);

inline constexpr int kMostSmallPuyos = 9;

// Two-colour boards of this many puyos, at most kMostSmallPuyos: all of them up to 4 puyos, those
// that pop up to 7, and beyond that those on which both colours pop and nothing is left.
const std::vector<Board>& telling_small_boards(int puyos);

}  // namespace puyo
