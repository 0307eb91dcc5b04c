#include "base/text/wording.h"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <boost/algorithm/string/split.hpp>

#include <algorithm>

#include "base/text/ascii.h"
#include "base/text/utf8.h"

namespace puyo {

std::string with_commas(std::uint64_t number) {
  return fmt::format("{}", fmt::group_digits(number));
}

std::string counted(std::uint64_t number, std::string_view noun) {
  return with_commas(number).append(" ").append(noun).append(number == 1 ? "" : "s");
}

std::string joined(const std::vector<std::string>& words, std::string_view separator) {
  return fmt::format("{}", fmt::join(words, separator));
}

std::vector<std::string> split(std::string_view text, char separator) {
  std::vector<std::string> parts;
  return boost::split(parts, text, [&](char c) { return c == separator; });
}

std::string at_line(std::string_view file, std::uint64_t line, std::string_view cause) {
  return printable(file) + ':' + std::to_string(line) + ": " + printable(cause);
}

std::string at_column(std::string_view file, std::uint64_t line, std::string_view cause,
                      std::string_view text, std::size_t offset) {
  constexpr std::size_t kShownBytes = 100;
  const std::string number = fmt::format("{:>5}", line);
  const std::size_t caret = display_width(printable(text.substr(0, std::min(offset, kShownBytes))));
  return fmt::format("{}\n{} | {}\n{:{}} | {:>{}}", at_line(file, line, cause), number,
                     printable(shortened(text, kShownBytes)), "", number.size(), "^", caret + 1);
}

std::string telling_line(std::string_view messages) {
  constexpr std::size_t kShownBytes = 160;  // two lines of a terminal
  for (const std::string& line : split(messages, '\n')) {
    for (const char* sign : {"error:", "error[", "Error:", "Exception", "undefined reference"}) {
      if (contains(line, sign)) return shortened(trimmed(line), kShownBytes);
    }
  }
  return "";
}

}  // namespace puyo
