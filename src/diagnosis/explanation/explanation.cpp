#include "diagnosis/explanation/explanation.h"

#include <algorithm>

#include "base/jobs/jobs.h"
#include "base/text/utf8.h"
#include "base/text/wording.h"
#include "diagnosis/explanation/missing_colour.h"
#include "diagnosis/explanation/parts.h"
#include "diagnosis/explanation/repairing.h"
#include "diagnosis/repair/editing.h"
#include "diagnosis/watch/sanitizers.h"
#include "diagnosis/watch/watching.h"
#include "programs/languages/source_text.h"

namespace puyo {
namespace {

using End = EditSearch::End;

// The best founded first. No part is named beside a fix, which accounts for every failure.
std::vector<MistakePlace> chosen_places(Builder& builder, const Intake& intake, const Trial& trial,
                                        const TriedEdits& tried, const Counterexample& found,
                                        Watching& watching, ParsedFiles& parsed) {
  std::vector<MistakePlace> places;
  for (const auto* more : {&tried.places, &found.places}) {
    for (const MistakePlace& place : *more) add_place(place, places);
  }
  // What was watched may be the doing of a mistake that is named already.
  if (!tried.places.empty() || tried.summary.end == End::interrupted) return places;

  const Attempt& attempt = intake.prepared.attempt;
  const Editing* editing = editing_of(builder.toolchain(attempt.language).language);
  const bool can_parse = editing != nullptr && tried.summary.end != End::no_parser &&
                         tried.summary.end != End::too_large;
  const SyntaxOf syntax_of = [&](const std::string& file) {
    try {
      if (can_parse && parsed.try_emplace(file).second)
        parsed[file] = parse_source(builder, *editing, with_focus(attempt, file));
    } catch (const NoParser&) {
      parsed[file] = nullptr;
    }
    return parsed[file].get();
  };
  for (const WrongPart& part : watching.wrong_parts(trial.evidence.failed)) {
    for (const MistakePlace& place : places_of(part, syntax_of)) add_place(place, places);
  }
  // A loop that never ends is most often the result of an earlier wrong step.
  if (found.loop && found.wrong_step && found.places.size() == 1)
    std::ranges::rotate(places, places.begin() + 1);
  return places;
}

std::string text_of(Builder& builder, const Intake& intake, const std::string& file) {
  return source_as_utf8(intake.bytes_of(file),
                        builder.toolchain(intake.prepared.attempt.language).language);
}

// Gives the places their text, and the files the paths that the user knows them by.
void finish_places(Builder& builder, const Intake& intake, Counterexample& found) {
  // Enough to show a short loop, and little enough for a terminal.
  constexpr int kMostLines = 8;
  constexpr std::size_t kLongestLine = 200;
  if (!intake.prepared.attempt.project.entry.empty()) found.file = intake.path_of(found.file);
  for (MistakePlace& place : found.places) {
    const Words lines = split(text_of(builder, intake, place.file), '\n');
    const int last =
        std::min({place.last_line, place.line + kMostLines - 1, static_cast<int>(lines.size())});
    Words code;
    for (int line = place.line; line <= last; ++line)
      code.push_back(shortened(lines[line - 1], kLongestLine));
    place.code = joined(code, "\n");
    place.file = intake.path_of(place.file);
  }
}

void look_for_mistake(Builder& builder, Intake& intake, const Trial& trial,
                      std::span<const Board> boards, std::vector<Counterexample>& findings) {
  const JudgeSettings& settings = builder.settings();
  Watching watching(builder, intake.prepared);
  TriedEdits tried;
  ParsedFiles parsed;
  parallel_for_each(2, [&](std::size_t task) {
    if (task == 0) tried = try_edits(builder, intake, trial, boards, parsed);
    if (task == 1 && settings.watch) watching.watch(findings);
  });
  Counterexample& first = findings[0];
  const bool names_a_file = first.watched || !first.places.empty();
  first.places = chosen_places(builder, intake, trial, tried, first, watching, parsed);
  if (!names_a_file && !first.places.empty()) first.file = first.places[0].file;

  SubmissionResult& result = intake.result;
  if (first.watched || !first.places.empty() || findings.size() > 1)
    result.source_text = text_of(builder, intake, first.file);
  result.edit_search = tried.summary;
  result.repair = tried.repair;
  if (tried.summary.end < End::language) result.repair_sought = settings.repair;
  result.notes.insert(result.notes.end(), tried.notes.begin(), tried.notes.end());
}

void explain_failure(Builder& builder, Intake& intake, const Trial& trial,
                     std::span<const Board> boards) {
  SubmissionResult& result = intake.result;
  std::vector<Counterexample> findings = result.findings();
  for (Counterexample& found : findings) found.file = found.outcome.cause.file;
  if ((builder.settings().watch || builder.settings().repair) && !intake.is_logic_hidden)
    look_for_mistake(builder, intake, trial, boards, findings);
  for (Counterexample& found : findings) finish_places(builder, intake, found);
  result.counterexample = findings[0];
  result.further_findings.assign(findings.begin() + 1, findings.end());
  if (!intake.is_logic_hidden && !trial.is_erratic && findings[0].batch.empty())
    result.diagnosis = diagnose(trial.evidence, findings, trial.candidate, trial.runners.colours);
  play_diagnosed_fault(result);
  if (intake.is_logic_hidden || trial.is_erratic || result.only_sanitizers_saw()) return;
  if (const std::optional<Note> note = find_missing_colour(trial)) result.notes.push_back(*note);
}

}  // namespace

void explain_verdict(Builder& builder, Intake& intake, const Trial& trial,
                     std::span<const Board> boards) {
  SubmissionResult& result = intake.result;
  if (result.counterexample) explain_failure(builder, intake, trial, boards);
  if (!builder.settings().sanitize) return;
  for (const Note& note : sanitizer_notes(builder, intake.prepared.attempt, result.path, boards))
    result.notes.push_back(note);
}

}  // namespace puyo
