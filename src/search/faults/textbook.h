#pragma once

#include <boost/container/static_vector.hpp>

#include <array>
#include <bitset>
#include <functional>
#include <vector>

#include "engine/core/candidate.h"

namespace puyo {

using Cells = boost::container::static_vector<int, kCells>;
using Column = std::array<Cell, kRows>;  // the top cell first

// A right solution as students write it, cut into parts. A fault replaces one part.
// An instance plays one board, so a part may keep state from step to step.
struct Textbook {
  Textbook();
  Textbook(const Textbook&) = delete;
  Textbook& operator=(const Textbook&) = delete;

  Outcome play(const Board& start);

  // The right forms of the parts that faults build on.
  Cells flood_fill(int start);
  void fall_each_column();
  static void settle(Column& column);

  Board board;
  std::bitset<kCells> seen;
  boost::container::static_vector<Cell, kCells>
      popped;  // the colour of each group that popped in this step

  // One step, in the order of use. `pop` is made of the parts down to `erase`.
  std::function<void()> forget;
  std::function<void()> pop;
  Cells scan_order;
  std::function<bool(int cell)> starts_group;
  std::function<Cells(int start)> flood;
  std::function<Cells(int cell)> moves;
  std::function<bool(int from, int to)> joins;
  std::function<bool(const Cells& group)> pops;
  std::function<void(const Cells& group)> erase;
  std::function<void()> fall;
  std::function<void(Column&)> fall_column;
  std::function<int(const Step&)> score;
  std::function<bool(const Trace&)> goes_on;
  int initial_count = 0;
};

// The cells that these (row, column) offsets lead to, if they are on the board.
Cells moves_by(int cell, std::initializer_list<std::array<int, 2>> offsets);

}  // namespace puyo
