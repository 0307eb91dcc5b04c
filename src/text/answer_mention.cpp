#include "text/answer_mention.h"

#include <algorithm>
#include <array>
#include <charconv>
#include <initializer_list>
#include <optional>
#include <string>

#include "core/ascii.h"

namespace puyo {
namespace {

using Kind = Mention::Kind;
using Words = std::initializer_list<std::string_view>;

constexpr std::string_view kDecoration = " *`\"'_|,;[]{}/";

bool take_one_of(std::string_view& text, Words words) {
  for (const std::string_view word : words) {
    if (!text.starts_with(word)) continue;
    text = without_leading(text.substr(word.size()), kDecoration);
    return true;
  }
  return false;
}

bool take_output_label(std::string_view& text) { return take_one_of(text, {"output", "출력"}); }

bool take_label(std::string_view& text) {
  return take_output_label(text) ||
         take_one_of(text, {"answer", "ans", "expected", "result", "정답", "답", "결과"});
}

bool take_arrow(std::string_view& text) { return take_one_of(text, {"->", "-->", "=>", "→"}); }

bool take_link(std::string_view& text) {
  bool found = false;
  while (take_arrow(text) || take_one_of(text, {":", "=", "：", "- ", "is", "은", "는", ")"})) {
    found = true;
  }
  return found;
}

std::optional<Mention> take_number(std::string_view& text, Kind kind) {
  Mention number{kind};
  const auto [end, error] = std::from_chars(text.begin(), text.end(), number.value);
  if (end == text.begin()) return std::nullopt;
  text.remove_prefix(static_cast<std::size_t>(end - text.begin()));
  const bool fraction = text.size() > 1 && (text[0] == '.' || text[0] == ',') && is_digit(text[1]);
  number.is_whole = error == std::errc{} && !fraction;
  text = without_leading(text, kDecoration);
  return number;
}

bool ends_with_one_of(std::string_view text, Words words) {
  text = without_trailing(text, kDecoration);
  return std::any_of(words.begin(), words.end(), [&](auto word) { return text.ends_with(word); });
}

// `rest` follows a label.
Mention after_label(std::string_view rest, bool names_output, bool in_heading) {
  const bool linked = take_link(rest);
  in_heading = !linked && (take_one_of(rest, {"#"}) || in_heading);
  if (rest.empty()) return {Kind::label};
  const auto number = take_number(rest, names_output && !linked ? Kind::loose : Kind::labelled);
  if (!number) return {};
  if (!linked && take_one_of(rest, {":", "="})) {  // Output 2: 14
    if (rest.empty()) return {Kind::label};
    if (const auto second = take_number(rest, Kind::labelled)) return *second;
  }
  return in_heading ? Mention{Kind::label} : *number;
}

Mention mention_at(std::string_view text, std::size_t at) {
  std::string_view rest = text.substr(at);
  if (take_arrow(rest)) {
    take_link(rest);
    if (at == 0 && rest.empty()) return {Kind::label};
    const auto number = take_number(rest, Kind::pointed);
    return number && (at == 0 || rest.empty()) ? *number : Mention{};
  }
  const bool names_output = take_output_label(rest);
  if (!names_output && !take_label(rest)) return {};
  const std::string_view before = text.substr(0, at);
  const bool in_heading = names_output && ends_with_one_of(before, {"예제", "sample", "example"});
  const bool within_word = at > 0 && (is_letter(text[at - 1]) || !is_ascii(text[at - 1]));
  return within_word && !in_heading ? Mention{} : after_label(rest, names_output, in_heading);
}

}  // namespace

Mention find_mention(std::string_view text) {
  const std::string lower = lower_case(text);
  std::string_view rest = lower;
  const auto number = take_number(rest, Kind::bare);
  if (number && number->is_whole) {
    const std::string_view remark = without_leading(without_leading(lower, "-0123456789"), " ");
    std::string_view comment = remark;
    if (rest.empty() || take_one_of(comment, {"//", "#", "<-", "("})) return *number;
  }
  for (std::size_t at = 0; at < lower.size(); ++at) {
    if (const Mention mention = mention_at(lower, at); mention.kind != Kind::none) return mention;
  }
  return number ? Mention{Kind::leading, number->value, number->is_whole} : Mention{};
}

bool starts_with_label(std::string_view text) {
  const std::string lower = lower_case(text);
  std::string_view rest = lower;
  return take_label(rest);
}

}  // namespace puyo
