#include "diagnosis/repair/draft.h"

#include <algorithm>
#include <boost/algorithm/string/replace.hpp>

#include "base/text/ascii.h"
#include "programs/languages/source_text.h"

namespace puyo {
namespace {

// Without its end. Nothing if there are too few.
std::optional<std::string_view> line_at(std::string_view text, std::size_t index) {
  for (; index > 0; --index) {
    const std::size_t end = text.find('\n');
    if (end == text.npos) return std::nullopt;
    text.remove_prefix(end + 1);
  }
  return without_trailing(text.substr(0, text.find('\n')), "\r");
}

// The offset is known if the two lines are the same after it, or before it.
std::optional<std::size_t> offset_in(std::string_view bytes, std::string_view source,
                                     std::size_t offset) {
  const std::size_t index = std::ranges::count(source.substr(0, offset), '\n');
  const std::optional<std::string_view> our = line_at(source, index);
  const std::optional<std::string_view> their = line_at(bytes, index);
  if (!our || !their) return std::nullopt;
  const std::string_view before = our->substr(0, source.data() + offset - our->data());
  const std::string_view after = our->substr(before.size());
  const std::size_t start = their->data() - bytes.data();
  if (their->ends_with(after)) return start + their->size() - after.size();
  if (their->starts_with(before)) return start + before.size();
  return std::nullopt;
}

}  // namespace

std::optional<std::string> replaced_in_bytes(std::string_view bytes, std::string_view source,
                                             std::span<const Replacement> replacements) {
  std::vector<Replacement> moved;
  for (const Replacement& one : replacements) {
    const std::optional<std::size_t> start = offset_in(bytes, source, one.start);
    const std::optional<std::size_t> end = offset_in(bytes, source, one.end);
    if (!start || !end || *start > *end || (!moved.empty() && moved.back().end > *start))
      return std::nullopt;
    moved.push_back({*start, *end, one.text});
    std::erase(moved.back().text, '\r');
    if (contains(bytes, "\r\n")) boost::replace_all(moved.back().text, "\n", "\r\n");
  }
  return replaced(bytes, moved);
}

std::optional<Draft> with_edit(const Draft& draft, const Edit& edit, const Syntax& syntax,
                               const Editing& editing, const Language& language) {
  constexpr int kMuchPlainer = 2;  // in cost, as from a common edit to a rare one
  const std::string& source = syntax.source();
  const auto replacements = lay_out(edit, syntax, editing);
  if (!replacements) return std::nullopt;
  const auto bytes = replaced_in_bytes(draft.bytes, source, *replacements);
  if (!bytes) return std::nullopt;
  Draft edited{draft.attempt, *bytes, draft.places, edit.cost};
  // Unless a workaround changed the text, what is built is read from the patched bytes.
  const bool is_as_read = source_as_utf8(draft.bytes, language) == source;
  edited.attempt.source =
      is_as_read ? source_as_utf8(*bytes, language) : replaced(source, *replacements);

  const auto unedited_line = [&](std::size_t offset) {
    const int line = syntax.line_of(offset);
    return draft.unedited_lines.empty() ? line : draft.unedited_lines.at(line - 1);
  };
  const auto [first, last] = shown_span(edit);
  const auto [line, last_line] = std::minmax({unedited_line(first), unedited_line(last)});
  // The plainer of two edits is the likelier to be at a mistake, and not to make up for one.
  const bool goes_first = edit.cost + kMuchPlainer <= draft.last_cost;
  edited.places.insert(goes_first ? edited.places.begin() : edited.places.end(),
                       {draft.attempt.project.focus, line, last_line, MistakePlace::Basis::tested,
                        std::string(edit.reason)});

  std::vector<int>& lines = edited.unedited_lines = {1};
  std::size_t at = 0;
  const auto keep_up_to = [&](std::size_t end) {
    for (; at < end; ++at) {
      if (source[at] == '\n') lines.push_back(unedited_line(at + 1));
    }
  };
  for (const Replacement& one : *replacements) {
    keep_up_to(one.start);
    lines.insert(lines.end(), std::ranges::count(one.text, '\n'), unedited_line(one.start));
    at = one.end;
  }
  keep_up_to(source.size());
  return edited;
}

}  // namespace puyo
