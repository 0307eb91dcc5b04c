#include "engine/solvers/bfs.h"

#include <array>
#include <utility>

namespace puyo::bfs {
namespace {

struct Position {
  int row;
  int column;
};

constexpr std::array<Position, 4> kMoves{{{-1, 0}, {1, 0}, {0, -1}, {0, 1}}};

using Seen = std::array<std::array<bool, kColumns>, kRows>;
using Queue = std::array<Position, kCells>;

// Nothing leaves the queue, so afterwards it holds the group. Returns the group's size.
int flood(const Board& board, Position start, Seen& seen, Queue& queue) {
  const Cell colour = board.at(start.row, start.column);
  int size = 0;
  queue[size++] = start;
  seen[start.row][start.column] = true;
  for (int head = 0; head < size; ++head) {
    for (const Position move : kMoves) {
      const int row = queue[head].row + move.row;
      const int column = queue[head].column + move.column;
      if (!on_board(row, column) || board.at(row, column) != colour || seen[row][column]) continue;
      seen[row][column] = true;
      queue[size++] = {row, column};
    }
  }
  return size;
}

}  // namespace

bool pop(Board& board) {
  Seen seen{};
  Queue group;
  bool popped = false;
  for (int row = 0; row < kRows; ++row) {
    for (int column = 0; column < kColumns; ++column) {
      if (board.at(row, column) == Cell::empty || seen[row][column]) continue;
      const int size = flood(board, {row, column}, seen, group);
      if (size < kGroupToPop) continue;
      for (int i = 0; i < size; ++i) board.at(group[i].row, group[i].column) = Cell::empty;
      popped = true;
    }
  }
  return popped;
}

// From the bottom up, each puyo moves to the lowest free row.
void fall(Board& board) {
  for (int column = 0; column < kColumns; ++column) {
    int free_row = kRows - 1;
    for (int row = kRows - 1; row >= 0; --row) {
      if (board.at(row, column) == Cell::empty) continue;
      std::swap(board.at(row, column), board.at(free_row, column));
      --free_row;
    }
  }
}

int chains(Board board) {
  int steps = 0;
  for (; pop(board); ++steps) fall(board);
  return steps;
}

Trace trace(const Board& board) {
  Trace trace{board, {}};
  for (Board now = board; pop(now);) {
    const Board popped = now;
    fall(now);
    trace.steps.push_back({popped, now});
  }
  return trace;
}

}  // namespace puyo::bfs
