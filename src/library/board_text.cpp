#include <algorithm>
#include <bit>
#include <stdexcept>

#include "base/text/ascii.h"
#include "engine/core/board.h"
#include "library/bad_letter.h"
#include "puyocheck/puyocheck.h"

namespace puyocheck {
namespace {

constexpr std::string_view kWhiteSpace = " \t\r\n";

[[noreturn]] void refuse(std::string_view text, std::size_t at, const std::string& cause) {
  const auto line = 1 + std::count(text.begin(), text.begin() + at, '\n');
  throw std::invalid_argument("line " + std::to_string(line) + ": " + cause);
}

}  // namespace

Board Board::from_text(std::string_view text) {
  Board board;
  std::size_t cells = 0;
  for (std::size_t at = 0; (at = text.find_first_not_of(kWhiteSpace, at)) != text.npos;) {
    const std::size_t start = at;
    while (at < text.size() && puyo::is_cell_letter(text[at])) ++at;
    const std::size_t length = at - start;
    if (at < text.size() && !puyo::contains(kWhiteSpace, text[at]))
      refuse(text, at, bad_letter(text[at]));
    if (length % puyo::kColumns != 0)
      refuse(text, start, "a row has 6 cells, not " + std::to_string(length));
    if (cells + length > puyo::kCells) refuse(text, start, "a board has only 12 rows");
    cells += text.copy(&board.cells_[cells], length, start);
  }
  if (cells < puyo::kCells) {
    refuse(text, puyo::without_trailing(text, kWhiteSpace).size(),
           "a board has 12 rows, not " + std::to_string(cells / puyo::kColumns));
  }
  return board;
}

std::string Board::to_text() const { return puyo::board_text(std::bit_cast<puyo::Board>(cells_)); }

}  // namespace puyocheck
