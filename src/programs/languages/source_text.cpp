#include "programs/languages/source_text.h"

#include <algorithm>

#include "base/text/ascii.h"
#include "base/text/encoding.h"

namespace puyo {
namespace {

// Past the closing quote; at the end of the line if a one-line literal has none.
std::size_t literal_end(std::string_view source, std::size_t start, std::string_view quote) {
  for (std::size_t at = start; at < source.size(); ++at) {
    if (source.substr(at).starts_with(quote)) return at + quote.size();
    if (source[at] == '\n' && quote.size() == 1) return at;
    if (source[at] == '\\') ++at;
  }
  return source.size();
}

}  // namespace

std::string source_as_utf8(std::string_view bytes, const Language& language) {
  std::string text = with_legacy_words_decoded(unicode_text(bytes));
  if (language.family->forget_encoding != nullptr) language.family->forget_encoding(text);
  return text;
}

ScannedSource scan_source(std::string_view source, const Language& language) {
  const std::string_view line_comment = language.family->line_comment;
  ScannedSource scanned{std::string(source), {}};
  for (std::size_t at = 0; at < source.size();) {
    const std::string_view rest = source.substr(at);
    std::size_t end = at;
    if (rest.starts_with(line_comment)) {
      end = std::min(source.find('\n', at), source.size());
    } else if (line_comment == "//" && rest.starts_with("/*")) {
      end = std::min(source.find("*/", at + 2), source.size() - 2) + 2;
    } else if (rest[0] == '"' || rest[0] == '\'') {
      const std::string_view quote =
          rest.substr(0, rest.starts_with(std::string(3, rest[0])) ? 3 : 1);
      const std::size_t start = at + quote.size();
      end = literal_end(source, start, quote);
      if (end >= start + quote.size())
        scanned.literals.push_back({start, end - quote.size() - start});
    }
    std::replace_if(
        &scanned.code[at], scanned.code.data() + end, [](char c) { return c != '\n'; }, ' ');
    at = std::max(end, at + 1);
  }
  return scanned;
}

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

bool names_function(std::string_view code, std::string_view name) {
  const std::array<std::string_view, 2> start{name, "("};
  const std::vector<std::string_view> tokens = tokens_of(contains(code, name) ? code : "");
  return !std::ranges::search(tokens, start).empty();
}

}  // namespace puyo
