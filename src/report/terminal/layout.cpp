#include "report/terminal/layout.h"

#include <algorithm>

#include "base/text/ascii.h"
#include "base/text/utf8.h"
#include "base/text/wording.h"

namespace puyo {

std::string wrapped(std::string_view text, std::size_t indent, std::size_t width) {
  std::string lines;
  std::size_t column = indent;
  for (const std::string& word : split(text, ' ')) {
    if (column > indent) {
      const bool stays = column + 1 + display_width(word) <= width;
      lines += stays ? " " : '\n' + std::string(indent, ' ');
      column = stays ? column + 1 : indent;
    }
    lines += word;
    column += display_width(word);
  }
  return lines + '\n';
}

std::string table(const std::vector<std::vector<TableCell>>& rows) {
  constexpr std::size_t kWidest = 72;  // one long name must not push every row apart
  std::vector<std::size_t> widths;
  for (const auto& row : rows) {
    widths.resize(std::max(widths.size(), row.size()));
    for (std::size_t c = 0; c < row.size(); ++c) {
      widths[c] = std::max(widths[c], std::min(display_width(row[c].plain), kWidest));
    }
  }
  std::string text;
  for (const auto& row : rows) {
    std::string line;
    for (std::size_t c = 0; c < row.size(); ++c) {
      line += row[c].shown +
              std::string(widths[c] - std::min(widths[c], display_width(row[c].plain)) + 2, ' ');
    }
    text.append(without_trailing(line, " ")).push_back('\n');
  }
  return text;
}

}  // namespace puyo
