#include <array>

#include "engine/solvers/table.h"

namespace puyo {
namespace {

using Counted = std::array<bool, kCells>;

int measure(const Board& board, int row, int column, Counted& counted) {
  const Cell colour = board.at(row, column);
  counted[row * kColumns + column] = true;
  const auto beyond = [&](int next_row, int next_column) {
    const bool joins =
        board.at(next_row, next_column) == colour && !counted[next_row * kColumns + next_column];
    return joins ? measure(board, next_row, next_column, counted) : 0;
  };
  int size = 1;
  if (row > 0) size += beyond(row - 1, column);
  if (row < kRows - 1) size += beyond(row + 1, column);
  if (column > 0) size += beyond(row, column - 1);
  if (column < kColumns - 1) size += beyond(row, column + 1);
  return size;
}

void erase(Board& board, int row, int column, Cell colour) {
  if (!on_board(row, column) || board.at(row, column) != colour) return;
  board.at(row, column) = Cell::empty;
  erase(board, row - 1, column, colour);
  erase(board, row + 1, column, colour);
  erase(board, row, column - 1, colour);
  erase(board, row, column + 1, colour);
}

bool pop(Board& board) {
  Counted counted{};
  bool popped = false;
  for (int column = 0; column < kColumns; ++column) {
    for (int row = 0; row < kRows; ++row) {
      const Cell colour = board.at(row, column);
      if (colour == Cell::empty || counted[row * kColumns + column]) continue;
      if (measure(board, row, column, counted) >= kGroupToPop) {
        erase(board, row, column, colour);
        popped = true;
      }
    }
  }
  return popped;
}

// A column's puyos are stacked up from the top down, then dealt back from the bottom up.
void fall(Board& board) {
  for (int column = 0; column < kColumns; ++column) {
    std::array<Cell, kRows> stack{};
    int height = 0;
    for (int row = 0; row < kRows; ++row) {
      stack[height] = board.at(row, column);
      height += board.at(row, column) == Cell::empty ? 0 : 1;
    }
    for (int row = kRows - 1; row >= 0; --row) {
      board.at(row, column) = height > 0 ? stack[--height] : Cell::empty;
    }
  }
}

}  // namespace

Solver dfs_solver() { return stepping_solver("dfs", "recursive flood fill", pop, fall); }

}  // namespace puyo
