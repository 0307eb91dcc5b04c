#include "engine/reading/line_kind.h"

#include <fmt/format.h>

#include <algorithm>

#include "base/text/ascii.h"
#include "base/text/csv_cell.h"
#include "base/text/utf8.h"
#include "base/text/wording.h"
#include "engine/core/board.h"
#include "engine/reading/plain_text.h"

namespace puyo {
namespace {

using Kind = Line::Kind;

constexpr std::string_view kSeparators = " \"'`[]{}|,;/";
constexpr std::string_view kMarks = " \"'`[]{}|,;/#*>";  // may begin any line
constexpr std::size_t kRowCells = kColumns;
constexpr std::size_t kBoardCells = kCells;

// Lower bounds would refuse more prose, and higher ones pass over more damaged boards.
constexpr std::size_t kFewestOfRow = 4;     // characters; shorter, it may be a word or an ellipsis
constexpr std::size_t kFewestCapitals = 2;  // which are no word, however short
constexpr std::size_t kFewestOfBoard = kBoardCells / 4;  // cells
constexpr std::size_t kFewestOfBoardWithoutDots = kBoardCells / 2;
constexpr std::size_t kCellPercentOfBoard = 90;

bool is_cell(char c) { return is_cell_letter(to_upper(c)); }
bool is_separator(char c) { return !is_letter(c) && contains(kSeparators, c); }

std::size_t leading_cells(std::string_view text) {
  return static_cast<std::size_t>(std::ranges::find_if_not(text, is_cell) - text.begin());
}

// Whether cells may be followed directly by this. One stray character is a slip, not a remark.
bool ends_cells(std::string_view rest) {
  if (rest.empty() || is_separator(rest[0]) || starts_with_label(rest)) return true;
  const bool opens_remark = contains("-=<#*(", rest[0]) || !is_ascii(rest[0]);
  const std::string_view after = trimmed(rest.substr(first_character(rest).size()));
  return opens_remark && leading_cells(after) < after.size();
}

// Takes words of cells that are all as long as the first: single cells, rows, or a whole board.
bool read_cells(std::string_view text, Line& line) {
  const std::size_t width = leading_cells(text);
  if (width != 1 && width != kRowCells && width != kBoardCells) return false;
  const bool slashed = width == kRowCells && text.substr(width).starts_with('/');
  std::string cells;
  bool in_comment = false;
  while (!in_comment && leading_cells(text) == width && ends_cells(text.substr(width))) {
    for (const char letter : text.substr(0, width)) cells += to_upper(letter);
    in_comment = without_leading(text.substr(width), " ").starts_with("//");
    text = without_leading(text.substr(width), kSeparators);
  }
  const auto could_be_cells = [](char c) { return is_cell(c) || is_separator(c); };
  if (!in_comment && !text.empty() && std::ranges::all_of(text, could_be_cells)) return false;
  const bool is_short_board =
      slashed && cells.size() > kRowCells && cells.size() < kBoardCells && leading_cells(text) == 0;
  if (cells.size() != kRowCells && cells.size() != kBoardCells && !is_short_board) return false;
  line.kind = cells.size() == kRowCells ? Kind::row : Kind::board;
  line.cells = std::move(cells);
  line.mention = find_mention(without_leading(text, kMarks));
  return true;
}

// The characters of a stretch of a line, separators aside, held against those of a row.
struct Likeness {
  std::size_t length = 0;
  std::size_t cells = 0;
  std::size_t capitals = 0;
  std::size_t dots = 0;
  bool has_two_foreign = false;
  bool has_foreign_lower_case = false;
  std::string_view first_foreign;
  std::string_view after_row;  // the first character too many, or the end

  explicit Likeness(std::string_view text) : after_row(text) {
    while (!text.empty()) {
      const std::string_view character = take_character(text);
      if (is_separator(character[0])) continue;
      if (++length <= kRowCells) after_row = text;
      dots += character == "." ? 1 : 0;
      if (is_cell(character[0])) {
        ++cells;
        capitals += is_upper(character[0]) ? 1 : 0;
      } else {
        has_foreign_lower_case = has_foreign_lower_case || is_lower(character[0]);
        if (first_foreign.empty()) first_foreign = character;
        has_two_foreign = has_two_foreign || character != first_foreign;
      }
    }
  }

  bool is_one_slip() const {
    return length <= kRowCells + 1 && cells + 1 >= std::max(length, kRowCells);
  }
  bool is_mostly_cells() const {
    if (cells == length) return length >= kFewestOfRow || capitals >= kFewestCapitals;
    if (length == kRowCells && !has_two_foreign) return true;  // another mark for the empty cell
    return 2 * cells >= length && length >= kFewestOfRow && !has_foreign_lower_case &&
           (dots > 0 || length == kRowCells);
  }
  bool is_nearly_board() const {
    return cells >= kFewestOfBoard && 100 * cells >= kCellPercentOfBoard * length && cells > dots &&
           (dots > 0 || cells >= kFewestOfBoardWithoutDots);
  }
};

// Words that would be rows if they stood alone, as in "......\n......".
std::size_t count_embedded_rows(std::string_view text) {
  std::size_t rows = 0;
  for (std::size_t at = 0; at < text.size();) {
    const std::size_t cells = leading_cells(text.substr(at));
    const auto in_word = [&](std::size_t i) { return i < text.size() && is_letter(text[i]); };
    const bool after_escape = at >= 2 && text[at - 2] == '\\';
    if (cells == kRowCells && (at == 0 || !in_word(at - 1) || after_escape) &&
        !in_word(at + cells)) {
      ++rows;
    }
    if (cells + 1 >= kBoardCells && text.substr(at, cells).find_first_not_of('.') != text.npos)
      rows += kRows;
    at += std::max<std::size_t>(cells, 1);
  }
  const std::string_view end = without_trailing(text, kSeparators);
  const std::string_view spaced = end.substr(end.size() - std::min(end.size(), 2 * kRowCells - 1));
  const bool ends_in_spaced_row =
      std::ranges::count(spaced, ' ') == kRowCells - 1 && Likeness(spaced).cells == kRowCells;
  return rows + (ends_in_spaced_row ? 1 : 0);
}

// The part of a line where a row would stand: its first word, or its first one-letter words.
std::string_view row_part(std::string_view text) {
  const std::size_t first = std::min(text.find_first_of(kSeparators), text.size());
  if (first > first_character(text).size()) return text.substr(0, first);
  std::string_view rest = text;
  while (!rest.empty() && (rest.size() == 1 || is_separator(rest[1]))) {
    rest = without_leading(rest.substr(1), kSeparators);
  }
  return text.substr(0, text.size() - rest.size());
}

void blame(Line& line, Kind kind, std::string cause, std::string_view where) {
  line.kind = kind;
  line.cause = std::move(cause);
  line.offset = static_cast<std::size_t>(where.data() - line.text.data());
}

void blame(Line& line, Kind kind, const Likeness& likeness) {
  if (!likeness.first_foreign.empty()) {
    blame(line, kind,
          fmt::format("'{}' is not a cell: a row has only the letters {}", likeness.first_foreign,
                      kCellLetters),
          likeness.first_foreign);
  } else if (kind == Kind::damaged_board && likeness.length != kBoardCells) {
    blame(line, kind, fmt::format("this board has {} cells, not 72", likeness.length), line.text);
  } else if (likeness.length != kRowCells && kind != Kind::damaged_board) {
    blame(line, kind, fmt::format("this row has {} cells, not 6", likeness.length),
          likeness.after_row);
  } else {
    blame(line, kind, "these cells are spaced unevenly", line.text);
  }
}

void find_damage(std::string_view text, Line& line) {
  const Likeness whole(text);
  const Likeness start(row_part(text));
  const std::size_t embedded = count_embedded_rows(text);
  const bool is_legend = start.dots == 0 && contains(row_part(text), ',');  // R, G, B, P, Y are ...
  if (whole.is_nearly_board() && (embedded != kRows || leading_cells(text) > kRowCells)) {
    blame(line, Kind::damaged_board, whole);
  } else if (embedded >= kRows / 2) {
    blame(line, Kind::damaged_board,
          "this line holds rows among other text; give each row, or the board, a line of its own",
          text);
  } else if (whole.is_one_slip() || (start.is_one_slip() && !is_legend)) {
    blame(line, Kind::damaged_row,
          whole.cells == whole.length || whole.is_one_slip() ? whole : start);
  } else if (embedded > 0) {
    blame(line, Kind::lookalike, "only a comment or quote mark may stand before a row", text);
  } else if (whole.is_mostly_cells() || start.is_mostly_cells()) {
    blame(line, Kind::lookalike, whole.is_mostly_cells() ? whole : start);
  }
}

// A spreadsheet's row, with nothing where the dots belong.
bool has_empty_fields(std::string_view bytes) {
  for (const char separator : kCsvSeparators) {
    if (std::ranges::count(bytes, separator) + 1 < kColumns) continue;
    std::vector<std::string> fields = split(bytes, separator);
    fields.resize(kColumns);
    std::size_t cells = 0;
    std::size_t empty = 0;
    for (const std::string& field : fields) {
      const std::string_view bare = without_trailing(without_leading(field, "\" "), "\" ");
      cells += bare.size() == 1 && is_cell(bare[0]) ? 1 : 0;
      empty += bare.empty() ? 1 : 0;
    }
    if (cells > 0 && empty > 0 && cells + empty == kRowCells) return true;
  }
  return false;
}

bool is_code_fence(std::string_view text) {
  text = trimmed(text);
  const std::string_view language = without_leading(text, "`~");
  return text.size() >= language.size() + 3 && std::ranges::all_of(language, is_letter);
}

}  // namespace

Line classify_line(std::string_view bytes, std::uint64_t number) {
  Line line;
  line.number = number;
  if (bytes.size() == kRowCells && std::ranges::all_of(bytes, is_cell_letter)) {
    line.kind = Kind::row;
    line.cells = bytes;
    return line;
  }
  line.text = plain_text(bytes);
  const std::string_view text = without_leading(line.text, kMarks);
  if (text.empty() || read_cells(text, line) || is_code_fence(line.text)) return line;
  if (has_empty_fields(bytes)) {
    blame(line, Kind::damaged_board,
          "this row has empty cells, as a spreadsheet leaves them; put a dot in each", line.text);
    return line;
  }
  line.kind = Kind::other;
  line.mention = find_mention(text);
  find_damage(text, line);
  return line;
}

}  // namespace puyo
