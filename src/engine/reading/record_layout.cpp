#include "engine/reading/record_layout.h"

#include "base/text/ascii.h"

namespace puyo {
namespace {

constexpr std::string_view kDigits = "0123456789";

bool take(std::string_view& text, std::string_view start) {
  if (!text.starts_with(start)) return false;
  text.remove_prefix(start.size());
  return true;
}

bool take_answer(std::string_view& text, const RecordLayout& layout, std::uint8_t& answer) {
  if (!take(text, RecordLayout::kLabel.substr(0, layout.label_bytes()))) return false;
  std::size_t digits = 0;
  for (; digits < 2 && digits < text.size() && is_digit(text[digits]); ++digits)
    answer = static_cast<std::uint8_t>(10 * answer + (text[digits] - '0'));
  text.remove_prefix(digits);
  return digits > 0 && take(text, layout.line_end());
}

}  // namespace

std::optional<RecordLayout> find_layout(std::string_view text, std::size_t records) {
  const std::size_t first_cell = text.substr(0, kCells).find_first_not_of("\r\n");
  if (first_cell == text.npos || first_cell + kColumns >= text.size()) return std::nullopt;
  RecordLayout layout;
  layout.crlf = text[first_cell + kColumns] == '\r';
  layout.blank_lines = first_cell / layout.line_end().size();
  if (layout.blank_lines > RecordLayout::kMaxBlankLines || text.size() <= layout.board_bytes())
    return std::nullopt;
  const char after_board = text[layout.board_bytes()];
  if (is_digit(after_board)) layout.answer = RecordLayout::Answer::bare;
  if (after_board == RecordLayout::kLabel[0]) layout.answer = RecordLayout::Answer::labelled;
  for (std::size_t count = 0; count < records; ++count) {
    const std::optional<Record> record = parse_record(text, layout);
    if (!record) return std::nullopt;
    text.remove_prefix(record->bytes);
  }
  return layout;
}

std::optional<Record> parse_record(std::string_view text, const RecordLayout& layout) {
  Record record{.board = {}, .bytes = text.size()};
  if (text.size() < layout.bytes() || !take(text, layout.separator())) return std::nullopt;
  for (int row = 0; row < kRows; ++row, text.remove_prefix(layout.row_bytes())) {
    if (!text.substr(kColumns).starts_with(layout.line_end())) return std::nullopt;
    for (int column = 0; column < kColumns; ++column) {
      if (!is_cell_letter(text[column])) return std::nullopt;
      record.board.at(row, column) = static_cast<Cell>(text[column]);
    }
  }
  if (layout.has_answer() && !take_answer(text, layout, record.answer)) return std::nullopt;
  record.bytes -= text.size();
  return record;
}

std::size_t next_record_end(std::string_view text, std::size_t at, const RecordLayout& layout) {
  if (!layout.has_answer()) return at + layout.bytes();
  const std::size_t line_end = text.find('\n', text.find_first_of(kDigits, at));
  return std::min(line_end, text.size()) + 1;
}

std::vector<Board> take_records(std::string_view& text) {
  std::vector<Board> boards;
  while (const auto record = parse_record(text, {})) {
    boards.push_back(record->board);
    text.remove_prefix(record->bytes);
  }
  return boards;
}

}  // namespace puyo
