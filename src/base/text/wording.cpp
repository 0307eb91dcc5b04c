#include "base/text/wording.h"

#include "base/text/ascii.h"
#include "base/text/utf8.h"

namespace puyo {

std::string with_commas(std::uint64_t number) {
  std::string digits = std::to_string(number);
  for (std::size_t at = digits.size(); at > 3;) digits.insert(at -= 3, 1, ',');
  return digits;
}

std::string counted(std::uint64_t number, std::string_view noun) {
  return with_commas(number).append(" ").append(noun).append(number == 1 ? "" : "s");
}

std::string joined(const std::vector<std::string>& words, std::string_view separator) {
  std::string text;
  for (const std::string& word : words) {
    if (&word != words.data()) text += separator;
    text += word;
  }
  return text;
}

std::vector<std::string> split(std::string_view text, char separator) {
  std::vector<std::string> parts;
  while (true) {
    const std::size_t end = text.find(separator);
    parts.emplace_back(text.substr(0, end));
    if (end == text.npos) return parts;
    text.remove_prefix(end + 1);
  }
}

std::string at_line(std::string_view file, std::uint64_t line, std::string_view cause) {
  return printable(file) + ':' + std::to_string(line) + ": " + printable(cause);
}

std::string telling_line(std::string_view messages) {
  for (const std::string& line : split(messages, '\n')) {
    for (const char* sign : {"error:", "error[", "Error:", "Exception", "undefined reference"}) {
      if (contains(line, sign)) return shortened(trimmed(line), 160);
    }
  }
  return "";
}

}  // namespace puyo
