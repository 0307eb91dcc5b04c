#include "engine/core/board.h"

#include <algorithm>
#include <utility>

namespace puyo {

std::optional<Board> board_from_letters(std::string_view letters) {
  if (letters.size() > kCells || letters.size() % kColumns != 0 ||
      !std::all_of(letters.begin(), letters.end(), is_cell_letter)) {
    return std::nullopt;
  }
  Board board;
  int index = kCells - static_cast<int>(letters.size());
  for (const char letter : letters) board[index++] = static_cast<Cell>(letter);
  return board;
}

std::string board_text(const Board& board) {
  std::string text;
  text.reserve(kCells + kRows);
  for (int row = 0; row < kRows; ++row) text.append(board.row(row)).push_back('\n');
  return text;
}

int count_puyos(const Board& board) {
  const std::string_view letters = board.letters();
  return kCells - static_cast<int>(std::count(letters.begin(), letters.end(), '.'));
}

bool has_fewer_puyos(const Board& one, const Board& other) {
  return std::pair(count_puyos(one), one) < std::pair(count_puyos(other), other);
}

int top_row(const Board& board) {
  const std::size_t first = board.letters().find_first_not_of('.');
  return first == std::string_view::npos ? kRows : static_cast<int>(first) / kColumns;
}

bool is_settled(const Board& board) {
  int floating = 0;  // counted, since a loop without branches becomes vector code
  for (int index = 0; index + kColumns < kCells; ++index) {
    floating += static_cast<int>(board[index] != Cell::empty) &
                static_cast<int>(board[index + kColumns] == Cell::empty);
  }
  return floating == 0;
}

Board sample_board() { return board_from_letters(".Y.....YG...RRYG..RRYGG.").value_or(Board{}); }

}  // namespace puyo
