#include "engine/reading/plain_text.h"

#include <algorithm>
#include <array>
#include <utility>

#include "base/text/ascii.h"
#include "base/text/encoding.h"

namespace puyo {
namespace {

constexpr auto kReplacements =
    std::to_array<std::pair<std::string_view, std::string_view>>({
        {"…", "..."},         {"&hellip;", "..."}, {"．", "."},     {"Ｒ", "R"},
        {"Ｇ", "G"},          {"Ｂ", "B"},         {"Ｐ", "P"},     {"Ｙ", "Y"},
        {"&gt;", ">"},        {"&nbsp;", " "},     {"\t", " "},     {"\f", " "},
        {"\v", " "},          {"\x1A", " "},  // the end-of-file mark of DOS
        {"\u00A0", " "},      {"\u2002", " "},     {"\u2003", " "}, {"\u2005", " "},
        {"\u2009", " "},      {"\u202F", " "},     {"\u3000", " "}, {"\u200B", ""},
        {kByteOrderMark, ""}, {"‘", "'"},          {"’", "'"},      {"“", "\""},
        {"”", "\""},
    });

// The length of the tag that starts the text, or 0.
std::size_t tag_length(std::string_view text) {
  constexpr std::size_t kLongestTag = 200;
  if (!text.starts_with('<')) return 0;
  const std::size_t end = text.substr(0, kLongestTag).find('>');
  if (end == text.npos) return 0;
  const std::string inside = lower_case(without_leading(text.substr(1, end - 1), "/"));
  const std::string name = inside.substr(0, inside.find_first_of(" /"));
  const bool known = contains(" pre code br p b strong ", " " + name + " ");
  return known ? end + 1 : 0;
}

}  // namespace

std::string plain_text(std::string_view bytes) {
  const auto needs_no_care = [](char c) { return c >= ' ' && c <= '~' && c != '<' && c != '&'; };
  if (std::all_of(bytes.begin(), bytes.end(), needs_no_care)) return std::string(bytes);

  const std::string utf8 = narrow_to_utf8(bytes);
  std::string plain;
  for (std::string_view rest = utf8; !rest.empty();) {
    const auto* known =
        std::find_if(kReplacements.begin(), kReplacements.end(),
                     [&](const auto& pair) { return rest.starts_with(pair.first); });
    if (known != kReplacements.end()) {
      plain += known->second;
      rest.remove_prefix(known->first.size());
    } else {
      const std::size_t tag = tag_length(rest);
      plain += tag > 0 ? ' ' : rest[0];
      rest.remove_prefix(std::max<std::size_t>(tag, 1));
    }
  }
  return plain;
}

}  // namespace puyo
