#include "report/page/hints.h"

#include "base/text/ascii.h"
#include "search/faults/diagnosis.h"

namespace puyo {
namespace {

// Its whole text is the student's sentence and then perhaps one more, or else the teacher's alone.
Note translated_note(const Note& note) {
  const std::string& english = note.for_student.english;
  const std::string for_student = note.for_student.text();
  if (english.empty() || !note.text.starts_with(english))
    return Note::stored(note.id, std::string(translated(note.text)), for_student);
  const std::string_view more =
      translated(trimmed(std::string_view(note.text).substr(english.size())));
  return Note::stored(note.id, for_student + (more.empty() ? "" : " ") + std::string(more),
                      for_student);
}

void withhold(Counterexample& found, Hints hints) {
  if (hints < Hints::line) {
    found.places.clear();
    found.loop.reset();
    found.file.clear();
    // A sanitizer is ours, and names the line.
    found.outcome.cause.line = 0;
    if (found.outcome.kind == Outcome::Kind::memory_error) found.outcome.errors.clear();
    if (found.observation) found.observation->line = 0;
    for (Moment& moment : found.moments) moment.line = 0;
  }
  if (hints < Hints::step) {
    found.wrong_step.reset();
    found.watched = false;
    found.unwatched.reset();
    found.moments.clear();
    found.observation.reset();
  }
}

}  // namespace

SubmissionResult within_hints(SubmissionResult result, Hints hints) {
  if (hints < Hints::fix) {
    std::erase_if(result.notes, [](const Note& note) {
      return note.is("repair") && !note.for_student.english.empty();
    });
    if (result.repair) result.notes.push_back(Note::for_teacher("repair", say("option-hints")));
    if (result.repair_sought == true) result.repair_sought.reset();
    result.repair.reset();
  }
  if (hints < Hints::line) {
    std::erase_if(result.notes, [](const Note& note) {
      return note.is("sanitizer") || note.is("missing-colour");
    });
    result.diagnosis.reset();
    result.edit_search.reset();
    result.repair_sought.reset();
    result.source_text.clear();
  }
  if (result.counterexample) withhold(*result.counterexample, hints);
  for (Counterexample& found : result.further_findings) withhold(found, hints);
  if (hints < Hints::board) {
    result.counterexample.reset();
    result.further_findings.clear();
  }
  if (result.diagnosis) result.diagnosis->text = describe(*result.diagnosis, hints == Hints::fix);
  for (Note& note : result.notes) note = translated_note(note);
  return result;
}

RunResult within_hints(RunResult result, Hints hints) {
  for (SubmissionResult& one : result.submissions) one = within_hints(std::move(one), hints);
  return result;
}

}  // namespace puyo
