#include "diagnosis/repair/draft.h"

#include <algorithm>

#include "diagnosis/repair/patch.h"
#include "programs/languages/source_text.h"

namespace puyo {

std::optional<Draft> with_edit(const Draft& draft, const Edit& edit, const Syntax& syntax,
                               const Editing& editing, const Language& language) {
  constexpr int kMuchPlainer = 2;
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
