#include "search/generate/small_boards.h"

#include <algorithm>
#include <array>
#include <mutex>

#include "engine/solvers/bfs.h"

namespace puyo {
namespace {

// Fills columns from the left, each from the floor. A new colour is always the next unused one.
class Filler {
 public:
  Filler(int colours, const std::function<void(const Board&)>& visit)
      : colours_(colours), visit_(visit) {}

  void fill(int column, int height, int left, int used) {
    if (left == 0) return visit_(board_);
    if (height < kRows) {
      Cell& cell = board_.at(kRows - 1 - height, column);
      for (int colour = 0; colour < std::min(used + 1, colours_); ++colour) {
        cell = kColours[colour];
        fill(column, height + 1, left - 1, std::max(used, colour + 1));
      }
      cell = Cell::empty;
    }
    if (left <= (kColumns - 1 - column) * kRows) fill(column + 1, 0, left, used);
  }

 private:
  int colours_;
  const std::function<void(const Board&)>& visit_;
  Board board_;
};

bool is_telling(const Board& board, int puyos) {
  if (puyos <= kGroupToPop) return true;
  Board played = board;
  if (puyos < 2 * kGroupToPop) return bfs::pop(played);
  const auto reds = std::ranges::count(board.letters(), 'R');
  if (reds < kGroupToPop || puyos - reds < kGroupToPop) return false;
  while (bfs::pop(played)) bfs::fall(played);
  return played == Board{};
}

}  // namespace

void for_each_board(int puyos, int colours, const std::function<void(const Board&)>& visit) {
  Filler(colours, visit).fill(0, 0, puyos, 0);
}

const std::vector<Board>& telling_small_boards(int puyos) {
  static std::array<std::vector<Board>, kMostSmallPuyos + 1> lists;
  static std::array<std::once_flag, kMostSmallPuyos + 1> made;
  std::call_once(made.at(puyos), [&] {
    for_each_board(puyos, 2, [&](const Board& board) {
      if (is_telling(board, puyos)) lists[puyos].push_back(board);
    });
  });
  return lists[puyos];
}

}  // namespace puyo
