#include "search/generate/corners.h"

#include <functional>

#include "engine/solvers/bfs.h"
#include "search/generate/profiles.h"

namespace puyo {
namespace {

// `colour_at` gives an index in kColours, or a negative number for an empty cell.
Board painted(const std::function<int(int row, int column)>& colour_at) {
  Board board;
  for (int cell = 0; cell < kCells; ++cell) {
    const int colour = colour_at(cell / kColumns, cell % kColumns);
    if (colour >= 0) board[cell] = kColours[colour % kAllColours];
  }
  return board;
}

// One colour for the group, and the next two in turn for the rest, which never pops.
int around(bool is_in_group, int colour, int row, int column) {
  return is_in_group ? colour : colour + 1 + (row + column) % 2;
}

}  // namespace

std::vector<Board> extreme_boards() {
  std::vector<Board> boards;
  for (int turn = 0; turn < kColumns; ++turn) {
    const auto add_column = [&](int top, int bottom) {
      boards.push_back(painted([&](int row, int column) {
        return column == turn ? around(row >= top && row < bottom, turn, row, column) : -1;
      }));
    };
    const auto add_row = [&](int popping, int width) {
      boards.push_back(painted([&](int row, int column) {
        return around(row == popping && (column + turn) % kColumns < width, turn, row, column);
      }));
    };
    if (turn < kAllColours) boards.push_back(painted([&](int, int) { return turn; }));
    add_column(0, kGroupToPop);
    add_column(kRows - kGroupToPop, kRows);
    add_column(0, kRows);
    add_column(0, 0);
    add_row(0, kColumns);
    add_row(kRows - 1, kColumns);
    add_row(0, kGroupToPop);
    boards.push_back(painted([&](int row, int) { return row + turn; }));
    boards.push_back(painted([&](int, int column) { return column + turn; }));
  }
  return boards;
}

std::vector<Board> lone_shape_boards(Random& random) {
  std::vector<Board> boards;
  for (const CellSet shape : placed_shapes()) boards.push_back(lone_group_board(shape, random));
  return boards;
}

Board late_top_row_board(Random random) {
  constexpr int kMostTries = 1'000;    // then any full board will do
  constexpr int kColoursAtTheTop = 3;  // fewer make a group there likelier
  Board board;
  for (int tries = 0; tries < kMostTries; ++tries) {
    for (int cell = 0; cell < kCells; ++cell)
      board[cell] = kColours[random.below(cell < 2 * kColumns ? kColoursAtTheTop : kAllColours)];
    Board played = board;
    bfs::pop(played);
    bfs::fall(played);
    const Board after_one_step = played;
    if (bfs::pop(played) && played.row(0) != after_one_step.row(0)) break;
  }
  return board;
}

}  // namespace puyo
