// mention = NUMBER [comment] | ARROW [links] NUMBER [comment]
//         | LABEL links [NUMBER] | LABEL ["#"] [NUMBER [":"] [NUMBER]]
#include "engine/reading/answer_mention.h"

#include <algorithm>
#include <charconv>
#include <initializer_list>
#include <span>
#include <string>

#include "base/text/ascii.h"

namespace puyo {
namespace {

using enum Mention::Kind;
using Tokens = std::span<const std::string_view>;

constexpr std::string_view kDecoration = " *`\"'_|,;[]{}/";  // may follow any token
constexpr std::string_view kOutputLabels[]{"output", "출력"};
constexpr std::string_view kAnswerLabels[]{"answer", "ans", "expected", "result",
                                           "정답",   "답",  "결과"};
constexpr std::string_view kArrows[]{"->", "-->", "=>", "→"};
constexpr std::string_view kLinkSigns[]{":", "=", "：", "- ", "– ", "— ", ">", ". ", "+", "(", ")"};
constexpr std::string_view kLinkWords[]{"is", "should be", "은", "는"};
constexpr std::string_view kCommentMarks[]{"//", "#", "<-", "(", "연쇄"};
// Of something that is no answer.
constexpr std::string_view kUnits[]{"times", "ms", "sec", "%", "초"};
constexpr std::string_view kColons[]{":", "="};
constexpr std::string_view kHeadingMarks[]{"#"};
constexpr std::string_view kHeadingWords[]{"예제", "sample", "example"};
constexpr std::string_view kDisowningWords[]{"my",       "your", "wrong", "actual", "incorrect",
                                             "received", "오",   "내",    "실제"};

bool take(std::string_view& text, Tokens tokens) {
  const auto token = std::ranges::find_if(tokens, [&](auto one) { return text.starts_with(one); });
  if (token != tokens.end()) text = without_leading(text.substr(token->size()), kDecoration);
  return token != tokens.end();
}

bool take_back(std::string_view& text, Tokens tokens) {
  text = without_trailing(text, kDecoration);
  const auto token = std::ranges::find_if(tokens, [&](auto one) { return text.ends_with(one); });
  if (token != tokens.end()) text.remove_suffix(token->size());
  return token != tokens.end();
}

bool ends_in_letter(std::string_view text) { return !text.empty() && is_letter(text.back()); }

bool take_links(std::string_view& text) {
  const std::size_t size = text.size();
  while (take(text, kArrows) || take(text, kLinkSigns) || take(text, kLinkWords)) continue;
  return text.size() < size;
}

// Before ':' or '=' a label may go on, as in "answers for this board:" or "출력값 =".
bool take_label_end(std::string_view& text) {
  constexpr std::size_t kLongest = 30;  // bytes; further on, the sign belongs to other words
  const std::size_t link = text.substr(0, kLongest).find_first_of(":=0123456789");
  if (link != text.npos && !is_digit(text[link])) text.remove_prefix(link);
  return take_links(text);
}

Mention take_number(std::string_view& text, Mention::Kind kind) {
  std::int64_t value = 0;
  const auto [end, error] = std::from_chars(text.begin(), text.end(), value);
  const std::string_view after(end, text.end());
  if (end == text.begin() || (!after.empty() && is_letter(after[0]))) return {};
  text = without_leading(after, kDecoration);
  if (auto unit = text; take(unit, kUnits)) return {};
  const std::string_view more = without_leading(after, "., ");
  return {kind, value, error == std::errc{} && (more.empty() || !is_digit(more[0]))};
}

std::string_view after_digits(std::string_view text) {
  return without_leading(text, "-0123456789");
}

bool is_nothing_or_a_comment(std::string_view text) {
  text = without_leading(text, " ");
  return consists_of(text, kDecoration) || take(text, kCommentMarks);
}

Mention after_arrow(std::string_view rest, bool starts_line) {
  take_links(rest);
  if (starts_line && rest.empty()) return {labelled};
  const bool ends_there = is_nothing_or_a_comment(after_digits(rest));
  const Mention mention = take_number(rest, pointed);
  return ends_there || !mention.is_whole ? mention : Mention{};
}

Mention after_label(std::string_view rest, bool names_output, bool in_heading) {
  if (take_label_end(rest)) return rest.empty() ? Mention{labelled} : take_number(rest, labelled);
  in_heading = take(rest, kHeadingMarks) || in_heading;
  if (rest.empty()) return {labelled};
  Mention first = take_number(rest, loose);
  if (!first.number) return {};
  if (take(rest, kColons) || in_heading) {  // Output 2: 14
    const Mention second = take_number(rest, labelled);
    if (second.number) return second;
    if (rest.empty() || in_heading) return {labelled};
  }
  first.names_output = names_output;
  return first;
}

// Moves `at` past what it has ruled out.
Mention mention_at(std::string_view text, std::size_t& at) {
  const std::string_view before = text.substr(0, at);
  std::string_view rest = text.substr(at++);
  if (take(rest, kArrows)) return after_arrow(rest, before.empty());
  const bool names_output = take(rest, kOutputLabels);
  if (!names_output && !take(rest, kAnswerLabels)) return {};
  if (auto earlier = before; take_back(earlier, kDisowningWords) && !ends_in_letter(earlier)) {
    take_label_end(rest);
    at = text.size() - rest.size();
    return {rest.empty() ? disowned : prose};
  }
  std::string_view earlier = before;
  const bool in_heading = names_output && take_back(earlier, kHeadingWords);
  if (ends_in_letter(before) && !in_heading) return {};
  const Mention mention = after_label(rest, names_output, in_heading);
  // With words on both sides and no sign between, it is part of a sentence: "the result 2 of them
  // got".
  const std::string_view after = without_leading(after_digits(rest), " ");
  const bool is_in_sentence = mention.kind == loose && ends_in_letter(trimmed(before)) &&
                              !after.empty() && is_letter(after[0]);
  return is_in_sentence ? Mention{} : mention;
}

std::optional<std::int64_t> rival_after(std::string_view text, std::size_t at, std::int64_t first) {
  while (at < text.size()) {
    const Mention later = mention_at(text, at);
    if (later.kind == labelled && later.number && later.number != first) return later.number;
  }
  return std::nullopt;
}

}  // namespace

Mention find_mention(std::string_view text) {
  constexpr std::size_t kBytesSearched = 1000;  // every place is tried, and a line may be 1 MiB
  const std::string lower = lower_case(text.substr(0, kBytesSearched));
  const std::string_view after = after_digits(lower);
  std::string_view rest = lower;
  const Mention first = take_number(rest, prose);
  if (first.number && first.is_whole && is_nothing_or_a_comment(after)) return {bare, first.number};
  for (std::size_t at = 0; at < lower.size();) {
    Mention mention = mention_at(lower, at);
    if (mention.kind == labelled && mention.number) {
      const std::size_t number = lower.find_first_of("0123456789", at);
      mention.is_assignment = lower.find('=', at) < number;
      mention.rival = rival_after(lower, number, *mention.number);
    }
    if (mention.kind != prose) return mention;
  }
  const bool is_list_item = after.starts_with(". ") || after.starts_with(')');
  return is_list_item ? Mention{} : first;
}

std::optional<std::int64_t> labelled_answer(std::string_view line) {
  const Mention mention = find_mention(line);
  return mention.kind == labelled && !mention.rival ? mention.number : std::nullopt;
}

bool starts_with_label(std::string_view text) {
  const std::string lower = lower_case(text);
  std::string_view rest = lower;
  return take(rest, kOutputLabels) || take(rest, kAnswerLabels);
}

}  // namespace puyo
