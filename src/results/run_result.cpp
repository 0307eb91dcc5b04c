#include "results/run_result.h"

#include <algorithm>

namespace puyo {

Verdict verdict_for(FailureKind kind) {
  switch (kind) {
    case FailureKind::answer:
    case FailureKind::step:
    case FailureKind::output: break;
    case FailureKind::crash:
    case FailureKind::memory: return Verdict::re;
    case FailureKind::time_limit: return Verdict::tle;
    case FailureKind::memory_limit: return Verdict::mle;
    case FailureKind::output_limit: return Verdict::ole;
  }
  return Verdict::wa;
}

bool SubmissionResult::has_note(std::string_view id) const {
  return std::any_of(notes.begin(), notes.end(), [&](const Note& note) { return note.id == id; });
}

std::size_t RunResult::count(Verdict verdict) const {
  return std::count_if(
      submissions.begin(), submissions.end(),
      [&](const SubmissionResult& submission) { return submission.verdict == verdict; });
}

std::size_t RunResult::count_failures() const {
  return submissions.size() - count(Verdict::ac) - count(Verdict::skipped);
}

}  // namespace puyo
