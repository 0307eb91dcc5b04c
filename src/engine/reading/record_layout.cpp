#include "engine/reading/record_layout.h"

namespace puyo {

std::optional<RecordLayout> find_layout(std::string_view text, std::size_t records) {
  const std::size_t first_cell = text.substr(0, kCells).find_first_not_of("\r\n");
  if (first_cell == text.npos || first_cell + kColumns >= text.size()) return std::nullopt;
  RecordLayout layout;
  layout.crlf = text[first_cell + kColumns] == '\r';
  layout.blank_lines = first_cell / layout.line_end().size();
  if (layout.blank_lines > RecordLayout::kMaxBlankLines) return std::nullopt;
  for (std::size_t record = 0; record < records; ++record) {
    if (!parse_record(text, layout)) return std::nullopt;
    text.remove_prefix(layout.bytes());
  }
  return layout;
}

std::optional<Board> parse_record(std::string_view text, const RecordLayout& layout) {
  if (text.size() < layout.bytes() || !text.starts_with(layout.separator())) return std::nullopt;
  text.remove_prefix(layout.separator().size());
  Board board;
  for (int row = 0; row < kRows; ++row, text.remove_prefix(layout.row_bytes())) {
    if (!text.substr(kColumns).starts_with(layout.line_end())) return std::nullopt;
    for (int column = 0; column < kColumns; ++column) {
      if (!is_cell_letter(text[column])) return std::nullopt;
      board.at(row, column) = static_cast<Cell>(text[column]);
    }
  }
  return board;
}

std::vector<Board> take_records(std::string_view& text) {
  const RecordLayout layout;
  std::vector<Board> boards;
  for (; const auto board = parse_record(text, layout); text.remove_prefix(layout.bytes())) {
    boards.push_back(*board);
  }
  return boards;
}

}  // namespace puyo
