#include "results/run_result.h"

#include <algorithm>
#include <cstring>

#include "base/text/hash.h"

namespace puyo {

Verdict verdict_for(const Counterexample& found) {
  switch (found.outcome.kind) {
    case Outcome::Kind::answer:
    case Outcome::Kind::other_output: break;
    case Outcome::Kind::crash:
    case Outcome::Kind::memory_error: return Verdict::re;
    case Outcome::Kind::time_limit: return Verdict::tle;
    case Outcome::Kind::memory_limit: return Verdict::mle;
    case Outcome::Kind::output_limit: return Verdict::ole;
  }
  return Verdict::wa;
}

std::vector<Counterexample> SubmissionResult::findings() const {
  std::vector<Counterexample> all = further_findings;
  if (counterexample) all.insert(all.begin(), *counterexample);
  return all;
}

std::vector<std::string> SubmissionResult::causes() const {
  std::vector<std::string> ids;
  const bool names_a_fault = diagnosis && diagnosis->fault_outcome;
  if (!names_a_fault && counterexample && counterexample->observation)
    ids.emplace_back(name_of(counterexample->observation->kind).id);
  if (diagnosis) ids.push_back(diagnosis->id);
  for (const Note& note : notes) {
    if (note.topic().bearing != Topic::Bearing::remark && std::ranges::count(ids, note.id) == 0)
      ids.push_back(note.id);
  }
  return ids;
}

void SubmissionResult::forget_comparison() {
  change.reset();
  was.reset();
  renamed_from.clear();
  is_untouched = false;
  std::erase_if(notes, [](const Note& note) { return note.is("worse"); });
}

bool Shard::takes(std::string_view path) const {
  // The hash's low bits depend only on the low bits of the letters; a product mixes in the rest.
  return (stable_hash(path) * 0x9E37'79B9'7F4A'7C15 >> 32) % count + 1 == index;
}

std::size_t RunResult::count(Verdict verdict) const {
  return std::ranges::count(submissions, verdict, &SubmissionResult::verdict);
}

void RunResult::sort_by_path() {
  std::ranges::sort(submissions, [](const SubmissionResult& a, const SubmissionResult& b) {
    return ::strverscmp(a.path.c_str(), b.path.c_str()) < 0;
  });
}

}  // namespace puyo
