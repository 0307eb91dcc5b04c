#include "diagnosis/explanation/explanation.h"

#include "diagnosis/explanation/locating.h"
#include "diagnosis/explanation/repairing.h"
#include "diagnosis/watch/sanitizers.h"
#include "diagnosis/watch/watching.h"

namespace puyo {
namespace {

void explain_failure(Builder& builder, Intake& intake, const Trial& trial,
                     std::span<const Board> boards) {
  SubmissionResult& result = intake.result;
  std::vector<Counterexample> findings = result.findings();
  if (builder.settings().watch && !intake.is_logic_hidden)
    watch_failures(builder, intake.prepared, intake.path_of(""), findings);
  locate_findings(intake, builder.toolchain(intake.prepared.attempt.language).language, findings);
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
