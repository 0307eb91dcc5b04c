#include "judge/grading/conclusion.h"

#include <algorithm>
#include <boost/algorithm/string/erase.hpp>

#include "base/text/ascii.h"
#include "judge/lenient/working_around.h"

namespace puyo {
namespace {

void note_circumstances(Intake& intake, const Trial& trial) {
  std::vector<Note>& notes = intake.result.notes;
  if (!intake.is_logic_hidden &&
      std::ranges::count(trial.evidence.failed, sample_board(), &Counterexample::board) > 0)
    notes.push_back(Note::for_teacher("fails-sample", say("fails-sample")));
  const std::optional<Program>& program = intake.prepared.program;
  if (trial.passed == 0 && program && program->interface != Interface::variant &&
      contains(intake.prepared.attempt.source, "puyo_chains")) {
    notes.push_back({"variant-with-main", say("variant-with-main")});
  }
  if (trial.is_erratic) {
    notes.push_back({"erratic", say("erratic")});
  } else if (trial.was_excused) {
    notes.push_back({"erratic", say("excused")});
  } else if (trial.needed_fresh_processes) {
    notes.push_back({"graded-fresh", say("graded-fresh")});
  }
}

}  // namespace

void note_other_causes(Builder& builder, Intake& intake, const Board& failing_board) {
  if (intake.result.has_note("needs-flag")) return;
  WorkingAround around(builder, intake.prepared);
  intake.is_logic_hidden = around.advance(failing_board);
  for (const Workaround& used : around.used()) {
    intake.result.notes.emplace_back(
        used.topic, used.cause,
        used.flag.empty() ? "" : "--flag=" + used.flag + " chooses that standard.");
    if (used.gives_it_the_board) intake.reads_the_board = false;
  }
}

void conclude(Intake& intake, const Trial& trial) {
  SubmissionResult& result = intake.result;
  result.compiler_output.clear();
  result.tried = trial.tried;
  result.total = std::max(result.total, result.tried);
  result.passed = trial.passed;
  result.verdict = trial.tried > 0 ? Verdict::ac : Verdict::skipped;
  note_circumstances(intake, trial);
  if (trial.findings.empty()) return;

  std::vector<Counterexample> findings = trial.findings;
  // A traceback's paths lead into our cache.
  const Path folder = intake.prepared.built().build_folder / "";
  for (Counterexample& found : findings) {
    boost::erase_all(found.outcome.errors, folder.native());
    found.outcome.errors = intake.with_own_name(found.outcome.errors);
    found.board_matters = intake.reads_the_board;
  }
  if (contains(findings[0].outcome.errors, "No module named"))
    note_other_files(intake.submission, findings[0].outcome.errors, result);
  result.verdict = verdict_for(findings[0]);
  result.counterexample = findings[0];
  result.further_findings.assign(findings.begin() + 1, findings.end());
}

}  // namespace puyo
