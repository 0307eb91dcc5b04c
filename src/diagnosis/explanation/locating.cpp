#include "diagnosis/explanation/locating.h"

#include <algorithm>

#include "programs/languages/source_text.h"

namespace puyo {
namespace {

// Gives the name of the finding's file.
std::string locate(const Intake& intake, const Attempt& numbered, Counterexample& found) {
  int leading = found.places.empty() ? 0 : found.places[0].line;
  for (const int line : {found.loop.value_or(Loop{}).first_line, found.outcome.cause.line,
                         found.observation.value_or(Observation{}).line})
    leading = line > 0 ? line : leading;
  const std::string name = leading > 0 ? place_of(numbered, leading).file : numbered.project.entry;
  found.file = intake.path_of(name);
  const auto localise = [&](int& line) {
    const SourcePlace place = place_of(numbered, line);
    line = place.file == name ? place.line : 0;
  };
  localise(found.outcome.cause.line);
  if (found.observation) localise(found.observation->line);
  if (found.loop) {
    localise(found.loop->first_line);
    localise(found.loop->last_line);
    if (found.loop->first_line == 0 || found.loop->last_line == 0) found.loop.reset();
  }
  for (Moment& moment : found.moments) localise(moment.line);
  for (SourcePlace& place : found.places) {
    place = place_of(numbered, place.line);
    place.file = intake.path_of(place.file);
  }
  return name;
}

}  // namespace

void locate_findings(Intake& intake, const Language& language,
                     std::vector<Counterexample>& findings) {
  const Attempt& attempt = intake.prepared.attempt;
  const Attempt numbered = numbered_through(attempt);
  std::string shown;
  for (Counterexample& found : findings) {
    const std::string name = attempt.project.entry.empty() ? "" : locate(intake, numbered, found);
    if (&found == findings.data()) shown = name;
  }
  const auto has_places = [](const Counterexample& found) {
    return found.watched || !found.places.empty();
  };
  if (std::ranges::any_of(findings, has_places))
    intake.result.source_text = source_as_utf8(intake.bytes_of(shown), language);
}

}  // namespace puyo
