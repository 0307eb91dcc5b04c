#include "engine/reading/bad_line.h"

#include <fmt/core.h>

#include <algorithm>

#include "base/text/utf8.h"

namespace puyo {

std::string at_column(std::string_view file, std::uint64_t line, std::string_view cause,
                      std::string_view text, std::size_t offset) {
  constexpr std::size_t kShownBytes = 100;
  const std::string number = fmt::format("{:>5}", line);
  const std::size_t caret = display_width(printable(text.substr(0, std::min(offset, kShownBytes))));
  return fmt::format("{}\n{} | {}\n{:{}} | {:>{}}", at_line(file, line, cause), number,
                     printable(shortened(text, kShownBytes)), "", number.size(), "^", caret + 1);
}

std::string no_board_found(std::string_view file) {
  return printable(file) + ": no board found; a board is 12 rows of 6 cells from .RGBPY";
}

}  // namespace puyo
