#include "engine/reading/data_boards.h"

#include <fmt/format.h>

#include <cstring>

#include "base/text/ascii.h"
#include "base/text/utf8.h"
#include "base/text/wording.h"
#include "engine/reading/plain_text.h"
#include "engine/simd/packing.h"

namespace puyo {
namespace {

// Of what may stand around a row: white space, a list's punctuation, or \n as two characters.
std::size_t gap_length(std::string_view text) {
  std::size_t at = 0;
  for (; at < text.size(); ++at) {
    switch (text[at]) {
      case ' ':
      case '\n':
      case '\r':
      case '\t':
      case '/':
      case '|':
      case ',':
      case ';':
      case '"':
      case '\'':
      case '[':
      case ']': break;
      case '\\':
        if (at + 1 == text.size() || !contains("nrt/", text[at + 1])) return at;
        ++at;
        break;
      default: return at;
    }
  }
  return at;
}

bool has_only_cells(const Board& board) {
  std::uint8_t is_bad = 0;
  for (const char letter : board.letters()) {
    std::uint8_t is_cell = 0;
    for (const char cell : kCellLetters) is_cell |= letter == cell ? 1 : 0;
    is_bad |= is_cell ^ 1;
  }
  return is_bad == 0;
}

// The usual case, and many times as quick: twelve rows with the same gap between each two.
bool read_even_rows(std::string_view text, Board& board) {
  text.remove_prefix(gap_length(text));
  if (text.size() < kCells) return false;
  const std::size_t gap = gap_length(text.substr(kColumns));
  const std::size_t stride = kColumns + gap;
  const std::size_t end = kRows * stride - gap;
  if (end > text.size() || end + gap_length(text.substr(end)) < text.size()) return false;
  for (std::size_t at = kColumns; at < stride; ++at) {
    for (std::size_t row = 1; row + 1 < kRows; ++row) {
      if (text[row * stride + at] != text[at]) return false;
    }
  }
  for (int row = 0; row < kRows; ++row)
    std::memcpy(&board.at(row, 0), &text[row * stride], kColumns);
  return has_only_cells(board);
}

// These return what is wrong, or nothing.
std::string read_any_rows(std::string_view text, bool pads, Board& board) {
  std::string letters;
  std::vector<std::size_t> runs;
  for (text.remove_prefix(gap_length(text)); !text.empty(); text.remove_prefix(gap_length(text))) {
    const std::size_t before = letters.size();
    for (; !text.empty() && is_cell_letter(to_upper(text[0])); text.remove_prefix(1))
      letters += to_upper(text[0]);
    if (letters.size() == before) {
      return fmt::format("the board has '{}' after {}; a cell is one of .RGBPY",
                         first_character(text), counted(before, "cell"));
    }
    runs.push_back(letters.size() - before);
  }
  const bool is_cell_by_cell = runs.size() == letters.size();
  for (std::size_t index = 0, cells = 0; !is_cell_by_cell && runs.size() > 1 && index < runs.size();
       cells += runs[index++]) {
    if (runs[index] % kColumns != 0)
      return fmt::format("row {} of the board has {}, not 6", cells / kColumns + 1,
                         counted(runs[index], "cell"));
  }
  if (letters.empty()) return "this record has no board";
  const std::optional<Board> read = board_from_letters(letters);
  if (!read || (letters.size() < kCells && !pads)) {
    return fmt::format("the board has {}, not 72{}", counted(letters.size(), "cell"),
                       read ? "; if its empty top rows were left out, use --pad" : "");
  }
  board = *read;
  return "";
}

std::string read_record(const DataReader& reader, const DataRecord& record, std::uint64_t line,
                        const ReadOptions& options, Board& board, BoardBatch& batch) {
  if (!read_even_rows(record.fields[DataRecord::board].value_or(""), board)) {
    std::string problem =
        read_any_rows(plain_text(reader.value(record, DataRecord::board)), options.pad, board);
    if (!problem.empty()) return problem;
  }
  // Only such a record can have a line break in its ID.
  const std::string_view id = record.fields[DataRecord::id].value_or("");
  if (record.lines > 1 && id.find_first_of("\r\n") != std::string_view::npos)
    return "the id has a line break; is a quotation mark missing?";
  if (const std::string answer = options.answers ? reader.value(record, DataRecord::answer) : "";
      !answer.empty()) {
    const std::optional<std::int64_t> number = whole_number(answer);
    if (!number) return fmt::format("the answer '{}' is not a whole number", shortened(answer, 40));
    batch.answers.push_back({batch.lines.size(), {*number, line}});
  }
  if (options.ids && !id.empty()) {
    batch.ids.resize(batch.lines.size());
    batch.ids.push_back(reader.id_of(record));
  }
  batch.lines.push_back(line);
  return "";
}

}  // namespace

void add_data_board(const DataReader& reader, const DataRecord& record, const ReadOptions& options,
                    BoardBatch& batch) {
  Board board;
  const std::string problem =
      read_record(reader, record, reader.record_line(), options, board, batch);
  if (!problem.empty()) reader.refuse(problem);
  batch.boards.push_back(board);
}

DataBoards parse_data_boards(const DataReader& reader, std::string_view text,
                             std::size_t last_start, const ReadOptions& options,
                             BoardBatch& batch) {
  batch.clear();
  std::vector<Board> boards;
  boards.reserve(text.size() / kCells);
  Board board;
  DataBoards parsed;
  while (parsed.bytes <= last_start) {
    const DataRecord record = reader.split(text.substr(parsed.bytes));
    if (record.bytes == 0 || !record.problem.empty()) break;
    if (!record.is_blank) {
      if (!read_record(reader, record, parsed.lines, options, board, batch).empty()) break;
      boards.push_back(board);
    }
    parsed.bytes += record.bytes;
    parsed.lines += record.lines;
  }
  simd::pack(options.target.value_or(SimdTarget::portable), std::as_bytes(std::span(boards)),
             batch.boards);
  return parsed;
}

}  // namespace puyo
