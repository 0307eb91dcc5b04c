#include <array>
#include <utility>

#include "engine/solvers/table.h"

namespace puyo {
namespace {

class DisjointSets {
 public:
  DisjointSets() { link_.fill(-1); }

  int size(int cell) const { return -link_[root(cell)]; }

  void unite(int first, int second) {
    int big = root(first);
    int small = root(second);
    if (big == small) return;
    if (link_[big] > link_[small]) std::swap(big, small);
    link_[big] += link_[small];
    link_[small] = big;
  }

 private:
  int root(int cell) const {
    while (link_[cell] >= 0) cell = link_[cell];
    return cell;
  }

  std::array<int, kCells> link_{};  // a cell's parent or, for a root, minus the size of its set
};

bool pop(Board& board) {
  DisjointSets groups;
  for (int cell = 0; cell < kCells; ++cell) {
    if (board[cell] == Cell::empty) continue;
    if (cell % kColumns > 0 && board[cell - 1] == board[cell]) groups.unite(cell - 1, cell);
    if (cell >= kColumns && board[cell - kColumns] == board[cell]) {
      groups.unite(cell - kColumns, cell);
    }
  }
  bool popped = false;
  for (int cell = 0; cell < kCells; ++cell) {
    if (groups.size(cell) < kGroupToPop) continue;
    board[cell] = Cell::empty;
    popped = true;
  }
  return popped;
}

// Each puyo drops by the number of empty cells beneath it, onto a new board.
void fall(Board& board) {
  Board fallen;
  std::array<int, kColumns> holes_below{};
  for (int row = kRows - 1; row >= 0; --row) {
    for (int column = 0; column < kColumns; ++column) {
      const Cell cell = board.at(row, column);
      fallen.at(row + holes_below[column], column) = cell;
      holes_below[column] += cell == Cell::empty ? 1 : 0;
    }
  }
  board = fallen;
}

}  // namespace

Solver union_find_solver() {
  return stepping_solver("union-find", "disjoint sets of equal neighbours", pop, fall);
}

}  // namespace puyo
