#include "base/text/csv_cell.h"

#include <boost/algorithm/string/replace.hpp>

#include "base/text/ascii.h"
#include "base/text/utf8.h"

namespace puyo {

std::string csv_value(std::string_view cell) {
  std::string value;
  cell = trimmed(cell);
  // Within quotes, two of them stand for one.
  for (bool is_first = true; cell.starts_with('"'); is_first = false) {
    const std::size_t close = cell.find('"', 1);
    if (close == std::string_view::npos) break;
    value.append(is_first ? "" : "\"").append(cell.substr(1, close - 1));
    cell.remove_prefix(close + 1);
  }
  return std::string(value.empty() ? cell : trimmed(value.append(cell)));
}

std::string as_spreadsheet_text(std::string_view value) {
  const std::string text = printable(value);
  const std::string_view start = without_leading(text, " ");
  return !start.empty() && contains("=+-@", start[0]) ? '\'' + text : text;
}

std::string csv_quoted(std::string_view value) {
  return '"' + boost::replace_all_copy(std::string(value), "\"", "\"\"") + '"';
}

}  // namespace puyo
