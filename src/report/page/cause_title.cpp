#include "report/page/cause_title.h"

#include <algorithm>

#include "base/text/ascii.h"
#include "base/text/utf8.h"
#include "results/note.h"
#include "results/observation.h"
#include "search/faults/fault.h"

namespace puyo {

CauseTitle cause_title(const std::string& id) {
  for (const ObservationName& name : kObservationNames) {
    if (name.id == id) return {std::string(name.title)};
  }
  for (const Topic& topic : kTopics) {
    if (topic.id == id && !topic.title.empty())
      return {std::string(topic.title), topic.bearing == Topic::Bearing::mistake};
  }
  for (const Fault& fault : all_faults()) {
    if (fault.name != id) continue;
    std::string wrong(without_trailing(fault.mistake(), "."));
    wrong[0] = to_lower(wrong[0]);
    return {"Like a known fault: " + wrong};
  }
  std::string words = printable(id);
  std::replace(words.begin(), words.end(), '-', ' ');
  constexpr std::string_view kTrait = "only when ";
  if (words.starts_with(kTrait))
    return {"Its failing boards share a trait: " + words.substr(kTrait.size())};
  if (!words.empty()) words[0] = to_upper(words[0]);
  return {words};
}

}  // namespace puyo
