#include "diagnosis/explanation/explanation.h"

#include <algorithm>

#include "diagnosis/explanation/repairing.h"
#include "diagnosis/watch/sanitizers.h"
#include "diagnosis/watch/watching.h"
#include "programs/languages/source_text.h"

namespace puyo {
namespace {

// Gives the findings' files the paths that the user knows them by.
void name_files(const Intake& intake, std::vector<Counterexample>& findings) {
  const bool is_project = !intake.prepared.attempt.project.entry.empty();
  for (Counterexample& found : findings) {
    if (is_project) found.file = intake.path_of(found.file);
    for (SourcePlace& place : found.places) place.file = intake.path_of(place.file);
  }
}

void explain_failure(Builder& builder, Intake& intake, const Trial& trial,
                     std::span<const Board> boards) {
  SubmissionResult& result = intake.result;
  std::vector<Counterexample> findings = result.findings();
  for (Counterexample& found : findings) found.file = found.outcome.cause.file;
  if (builder.settings().watch && !intake.is_logic_hidden)
    watch_failures(builder, intake.prepared, findings);
  const auto has_places = [](const auto& found) { return found.watched || !found.places.empty(); };
  if (std::ranges::any_of(findings, has_places)) {
    result.source_text =
        source_as_utf8(intake.bytes_of(findings[0].file),
                       builder.toolchain(intake.prepared.attempt.language).language);
  }
  name_files(intake, findings);
  result.counterexample = findings[0];
  result.further_findings.assign(findings.begin() + 1, findings.end());
  if (intake.is_logic_hidden) return;
  if (!trial.is_erratic && findings[0].batch.empty())
    result.diagnosis = diagnose(trial.evidence, findings, trial.candidate);
  play_diagnosed_fault(result);
  seek_repair(builder, intake, trial, boards);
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
