#include "engine/reading/answer_mention.h"

#include <algorithm>
#include <charconv>
#include <initializer_list>
#include <optional>
#include <string>

#include "base/text/ascii.h"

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
  while (take_arrow(text) || take_one_of(text, {":", "=", "：", "- ", "– ", "— ", ">", ". ", "+",
                                                "is", "should be", "은", "는", "(", ")"})) {
    found = true;
  }
  return found;
}

// The rest of a longer label, as in "answers for this board:" or "출력값 =".
bool take_label_tail(std::string_view& text) {
  constexpr std::size_t kLongest = 30;
  const std::size_t link = text.substr(0, kLongest).find_first_of(":=0123456789");
  if (link == text.npos || is_digit(text[link])) return false;
  text.remove_prefix(link);
  return take_link(text);
}

std::optional<Mention> take_number(std::string_view& text, Kind kind) {
  Mention number{kind};
  const auto [end, error] = std::from_chars(text.begin(), text.end(), number.value);
  const std::string_view after = text.substr(static_cast<std::size_t>(end - text.begin()));
  if (end == text.begin() || (!after.empty() && is_letter(after[0]))) return std::nullopt;
  text = without_leading(after, kDecoration);
  const std::string_view more = without_leading(after, "., ");
  number.is_whole = error == std::errc{} && (more.empty() || !is_digit(more[0]));
  return number;
}

bool is_nothing_or_a_comment(std::string_view text) {
  text = without_leading(text, " ");
  return without_leading(text, kDecoration).empty() ||
         take_one_of(text, {"//", "#", "<-", "(", "연쇄"});
}

bool ends_with_one_of(std::string_view text, Words words) {
  text = without_trailing(text, kDecoration);
  return std::any_of(words.begin(), words.end(), [&](auto word) { return text.ends_with(word); });
}

// `rest` follows a label.
Mention after_label(std::string_view rest, bool names_output, bool in_heading) {
  const bool linked = take_label_tail(rest) || take_link(rest);
  in_heading = !linked && (take_one_of(rest, {"#"}) || in_heading);
  if (rest.empty()) return {Kind::label};
  const Kind unlinked = names_output ? Kind::loose : Kind::unlinked;
  const auto number = take_number(rest, linked ? Kind::labelled : unlinked);
  if (!number) return {};
  if (!linked && (take_one_of(rest, {":", "="}) || in_heading)) {  // Output 2: 14
    if (rest.empty()) return {Kind::label};
    if (const auto second = take_number(rest, Kind::labelled)) return *second;
  }
  return in_heading ? Mention{Kind::label} : *number;
}

Mention after_arrow(std::string_view rest, std::string_view before) {
  take_link(rest);
  if (before.empty() && rest.empty()) return {Kind::label};
  const std::string_view after = without_leading(rest, "-0123456789");
  const auto number = take_number(rest, Kind::pointed);
  return number && (is_nothing_or_a_comment(after) || !number->is_whole) ? *number : Mention{};
}

bool ends_in_disowning_word(std::string_view text) {
  text = without_trailing(text, kDecoration);
  const Words words{"my", "wrong", "actual", "오", "내", "실제"};
  return std::any_of(words.begin(), words.end(), [&](std::string_view word) {
    return text.ends_with(word) &&
           (text == word || !is_letter(text[text.size() - word.size() - 1]));
  });
}

// Moves `at` past what it has ruled out.
Mention take_mention(std::string_view text, std::size_t& at) {
  const std::string_view before = text.substr(0, at);
  std::string_view rest = text.substr(at++);
  if (take_arrow(rest)) return after_arrow(rest, before);
  const bool names_output = take_output_label(rest);
  if (!names_output && !take_label(rest)) return {};
  if (ends_in_disowning_word(before)) {
    if (!take_label_tail(rest)) take_link(rest);
    at = text.size() - rest.size();
    return {rest.empty() ? Kind::disowned : Kind::none};
  }
  const bool in_heading = names_output && ends_with_one_of(before, {"예제", "sample", "example"});
  const bool within_word = !before.empty() && is_letter(before.back());
  return within_word && !in_heading ? Mention{} : after_label(rest, names_output, in_heading);
}

}  // namespace

Mention find_mention(std::string_view text) {
  constexpr std::size_t kBytesSearched = 1000;
  const std::string lower = lower_case(text.substr(0, kBytesSearched));
  const std::string_view after = without_leading(lower, "-0123456789");
  std::string_view rest = lower;
  const auto number = take_number(rest, Kind::bare);
  if (number && number->is_whole && is_nothing_or_a_comment(after)) {
    return *number;
  }
  for (std::size_t at = 0; at < lower.size();) {
    if (const Mention mention = take_mention(lower, at); mention.kind != Kind::none) return mention;
  }
  const bool is_list_item = after.starts_with(". ") || after.starts_with(')');
  return number && !is_list_item ? Mention{Kind::leading, number->value, number->is_whole}
                                 : Mention{};
}

bool starts_with_label(std::string_view text) {
  const std::string lower = lower_case(text);
  std::string_view rest = lower;
  return take_label(rest);
}

}  // namespace puyo
