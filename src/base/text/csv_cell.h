// One cell of a CSV file, as spreadsheets read and write it.
#pragma once

#include <string>
#include <string_view>

namespace puyo {

inline constexpr std::string_view kCsvSeparators = ",;\t";

// The separator or line end after the cell that starts here, or the text's size. It is npos if a
// quotation mark is never closed.
inline std::size_t csv_cell_end(std::string_view text, std::size_t at, char separator) {
  while (at < text.size() && text[at] == ' ') ++at;
  while (at < text.size() && text[at] == '"') {
    at = text.find('"', at + 1);
    if (at++ == std::string_view::npos) return std::string_view::npos;
  }
  while (at < text.size() && text[at] != separator && text[at] != '\r' && text[at] != '\n') ++at;
  return at;
}

// Without its quotes, and without the spaces around it.
std::string csv_value(std::string_view cell);

// Printable, and with an apostrophe before what a spreadsheet would run as a formula.
std::string as_spreadsheet_text(std::string_view value);
std::string csv_quoted(std::string_view value);

}  // namespace puyo
