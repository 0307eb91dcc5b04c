#include "report/terminal/audit_text.h"

#include <fmt/format.h>

#include "base/text/utf8.h"
#include "base/text/wording.h"
#include "report/terminal/layout.h"

namespace puyo {
namespace {

std::string named(const AuditResult::FileLine& place) {
  return fmt::format("{}:{}", printable(place.file), place.line);
}

template <class Item, class Describe>
std::string some_of(const std::vector<Item>& items, std::uint64_t count, const Describe& describe) {
  constexpr std::size_t kMostShown = 10;  // enough to see a pattern; the JSON has more
  std::string text;
  for (std::size_t index = 0; index < std::min(items.size(), kMostShown); ++index)
    text += "  " + describe(items[index]) + '\n';
  return count > kMostShown ? text + "  and " + with_commas(count - kMostShown) + " more\n" : text;
}

}  // namespace

std::string audit_text(const AuditResult& result, const Style& style) {
  std::string text;
  if (result.duplicates > 0) {
    text += style.bold("Duplicates, up to mirroring and recolouring:") + '\n' +
            some_of(result.duplicate_places, result.duplicates, [](const auto& one) {
              return named(one.place) + " repeats " + named(one.first);
            });
  }
  if (result.floating > 0) {
    text += style.bold("Floating boards, which the problem rules out:") + '\n' +
            some_of(result.floating_places, result.floating, named);
  }
  if (!result.uncovered_traits.empty()) text += style.bold("There is no board on which:") + '\n';
  for (const auto& trait : result.uncovered_traits) text += "  " + trait.text + '\n';
  if (!result.missed_faults.empty())
    text += style.bold("A solution with one of these faults gets every answer right:") + '\n';
  for (const auto& fault : result.missed_faults)
    text += "  " + fault.name + "\n      " + wrapped(fault.text, 6);
  for (const Note& note : result.notes) text += "Note: " + printable(note.text) + '\n';
  text += fmt::format("{}{}: {}, {} floating\n", text.empty() ? "" : "\n",
                      counted(result.boards, "board"), counted(result.duplicates, "duplicate"),
                      with_commas(result.floating));
  return text +
         (result.missed_faults.empty()
              ? style.good(fmt::format("They catch all {} known faults.", result.known_faults))
              : style.bad(fmt::format("{} of {} known faults would pass.",
                                      result.missed_faults.size(), result.known_faults))) +
         '\n';
}

}  // namespace puyo
