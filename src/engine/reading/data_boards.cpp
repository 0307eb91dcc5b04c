#include "engine/reading/data_boards.h"

#include <fmt/format.h>

#include "base/text/ascii.h"
#include "base/text/utf8.h"
#include "base/text/wording.h"
#include "engine/reading/plain_text.h"
#include "engine/reading/record_shape.h"
#include "engine/simd/packing.h"

namespace puyo {
namespace {

// Of what may stand around a row: white space, a list's punctuation, or \n as two characters.
std::size_t gap_length(std::string_view text) {
  for (std::string_view rest = text;; rest.remove_prefix(2)) {
    rest = without_leading(rest, "\", \n\r\t/|;'[]");
    const bool is_escape = rest.size() > 1 && rest[0] == '\\' && contains("nrt/", rest[1]);
    if (!is_escape) return text.size() - rest.size();
  }
}

// If the field has twelve rows of plain letters, the same distance apart.
std::optional<RecordShape> shape_of(std::string_view text, const DataRecord& record, bool is_json,
                                    const Board& board) {
  std::string_view rows = record.fields[DataRecord::board].value_or("");
  rows.remove_prefix(gap_length(rows));
  if (rows.size() < kCells) return std::nullopt;
  const std::size_t stride = kColumns + gap_length(rows.substr(kColumns));
  for (int row = 0; row < kRows; ++row) {
    if (rows.substr(std::min(row * stride, rows.size()), kColumns) != board.row(row))
      return std::nullopt;
  }
  return RecordShape(text, record, is_json, rows.data(), stride);
}

// These return what is wrong, or nothing.
std::string read_rows(std::string_view text, bool pads, Board& board) {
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

std::string read_board(const DataReader& reader, const DataRecord& record, bool pads,
                       Board& board) {
  const std::string text = reader.value(record, DataRecord::board);
  // Most boards need no mending, which takes long.
  return read_rows(text, pads, board).empty() ? "" : read_rows(plain_text(text), pads, board);
}

std::string read_id_and_answer(const DataReader& reader, const DataRecord& record,
                               std::uint64_t line, const ReadOptions& options, BoardBatch& batch) {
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
  return "";
}

}  // namespace

std::optional<Board> board_in(const DataReader& reader, const DataRecord& record) {
  Board board;
  const bool is_good =
      record.fields[DataRecord::board] && read_board(reader, record, /*pads=*/true, board).empty();
  return is_good ? std::optional(board) : std::nullopt;
}

void add_data_board(const DataReader& reader, const DataRecord& record, const ReadOptions& options,
                    BoardBatch& batch) {
  Board board;
  std::string problem = read_board(reader, record, options.pad, board);
  if (problem.empty())
    problem = read_id_and_answer(reader, record, reader.record_line(), options, batch);
  if (!problem.empty()) reader.refuse(problem);
  batch.boards.push_back(board);
  batch.lines.push_back(reader.record_line());
}

DataBoards parse_data_boards(const DataReader& reader, std::string_view text,
                             std::size_t last_start, const ReadOptions& options,
                             BoardBatch& batch) {
  constexpr std::size_t kMostShapes = 64;  // trying more would cost as much as parsing
  const SimdTarget target = options.target.value_or(SimdTarget::portable);
  batch.clear();
  std::vector<Board> boards;
  std::vector<RecordShape> shapes;
  DataBoards parsed;
  const auto take_rest = [&](const DataRecord& record) {
    return read_id_and_answer(reader, record, parsed.lines, options, batch).empty();
  };
  const auto pass = [&](std::size_t bytes, std::size_t lines) {
    parsed.bytes += bytes;
    parsed.lines += lines;
  };
  while (parsed.bytes <= last_start) {
    const std::string_view rest = text.substr(parsed.bytes);
    const auto shape = std::ranges::find_if(
        shapes, [&](const RecordShape& one) { return one.fits(rest, target); });
    if (shape != shapes.end()) {
      // A mapped file comes from main memory, and the processor does not look past a page's end.
      constexpr std::size_t kPage = 4096;
      constexpr std::size_t kCacheLine = 64;
      for (const std::size_t ahead : {kPage, kPage + kCacheLine})
        __builtin_prefetch(&rest[std::min(ahead, rest.size() - 1)]);
      if ((options.ids || options.answers) && !take_rest(shape->record_in(rest))) break;
      shape->copy_board(rest, boards.emplace_back());
      batch.lines.push_back(parsed.lines);
      pass(shape->bytes(), shape->lines());
      continue;
    }
    const DataRecord record = reader.split(rest);
    if (record.bytes == 0 || !record.problem.empty()) break;
    if (Board board; !record.is_blank) {
      if (!read_board(reader, record, options.pad, board).empty() || !take_rest(record)) break;
      boards.reserve(text.size() / kCells);
      boards.push_back(board);
      batch.lines.push_back(parsed.lines);
      if (auto found = shapes.size() < kMostShapes ? shape_of(rest, record, reader.is_json(), board)
                                                   : std::nullopt)
        shapes.insert(shapes.begin(), std::move(*found));
    }
    pass(record.bytes, record.lines);
  }
  simd::pack(target, std::as_bytes(std::span(boards)), batch.boards);
  return parsed;
}

}  // namespace puyo
