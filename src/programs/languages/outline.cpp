#include "programs/languages/outline.h"

#include <algorithm>

#include "base/text/ascii.h"

namespace puyo {

std::vector<std::string_view> tokens_of(std::string_view code) {
  const auto is_in_name = [](char c) {
    return is_letter(c) || is_digit(c) || c == '_' || c == '$' || !is_ascii(c);
  };
  std::vector<std::string_view> tokens;
  for (code = trimmed(code); !code.empty(); code = trimmed(code.substr(tokens.back().size()))) {
    const std::size_t length = std::ranges::find_if_not(code, is_in_name) - code.begin();
    tokens.push_back(code.substr(0, std::max<std::size_t>(length, 1)));
  }
  return tokens;
}

}  // namespace puyo
