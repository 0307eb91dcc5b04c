#include "engine/reading/plain_text.h"

#include <algorithm>
#include <array>
#include <utility>

#include "base/text/ascii.h"
#include "base/text/encoding.h"
#include "base/text/utf8.h"

namespace puyo {
namespace {

// What NFKC leaves alone. \x1A is the end-of-file mark of DOS.
// clang-format off
constexpr auto kReplacements = std::to_array<std::pair<std::string_view, std::string_view>>({
    {"&hellip;", "..."}, {"&gt;", ">"}, {"&nbsp;", " "},
    {"\t", " "}, {"\f", " "}, {"\v", " "}, {"\x1A", " "},
    {"‘", "'"}, {"’", "'"}, {"“", "\""}, {"”", "\""}});
// clang-format on

// The length of the tag that starts the text, or 0.
std::size_t tag_length(std::string_view text) {
  constexpr std::size_t kLongestTag = 200;  // or a line of '<' would take quadratic time
  if (!text.starts_with('<')) return 0;
  const std::size_t end = text.substr(0, kLongestTag).find('>');
  if (end == text.npos) return 0;
  const std::string inside = lower_case(without_leading(text.substr(1, end - 1), "/"));
  const std::string name = inside.substr(0, inside.find_first_of(" /"));
  const bool known = contains(" pre code br p b strong ", " " + name + " ");
  return known ? end + 1 : 0;
}

}  // namespace

std::string as_utf8(std::string_view bytes) {
  if (is_utf8(bytes)) return std::string(bytes);
  // A Western ellipsis or hard space, with the letter after it, would pass for a Korean syllable.
  const bool is_western =
      std::ranges::all_of(bytes, [](char c) { return is_ascii(c) || c == '\x85' || c == '\xA0'; });
  if (auto korean = is_western ? std::nullopt : decode_whole(bytes, "CP949")) return *korean;
  if (auto western = decode_whole(bytes, "CP1252")) return *western;
  return decode_whole(bytes, "ISO-8859-1").value_or("");  // which takes any bytes
}

std::string plain_text(std::string_view bytes) {
  const auto needs_no_care = [](char c) { return c >= ' ' && c <= '~' && c != '<' && c != '&'; };
  if (std::ranges::all_of(bytes, needs_no_care)) return std::string(bytes);

  const std::string utf8 = as_utf8(bytes);
  std::string plain;
  for (std::string_view rest = utf8; !rest.empty();) {
    const auto* known = std::ranges::find_if(
        kReplacements, [&](const auto& pair) { return rest.starts_with(pair.first); });
    if (known != kReplacements.end()) {
      plain += known->second;
      rest.remove_prefix(known->first.size());
    } else if (const std::size_t tag = tag_length(rest); tag > 0) {
      plain += ' ';
      rest.remove_prefix(tag);
    } else {
      plain += ascii_form(take_character(rest));
    }
  }
  return plain;
}

}  // namespace puyo
