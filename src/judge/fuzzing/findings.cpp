#include "judge/fuzzing/findings.h"

#include <algorithm>

#include "engine/solvers/bfs.h"
#include "judge/running/sanitizers.h"
#include "judge/running/variant.h"
#include "search/shrink/failure.h"

namespace puyo {
namespace {

constexpr std::size_t kMostOfEachSort = 4;

// One slip is often reported by both sanitizers, so a memory error is known by its line.
std::string line_of(const std::string& finding) {
  return finding.substr(std::min(finding.find(" at line "), finding.size()));
}

// Fails, on the last board of a batch, exactly when the sanitizers report something at this line.
Candidate watching_line(const Candidate& sanitized, SanitizerReader& reader,
                        const std::string& finding) {
  return [&, finding](std::span<const Board> boards) {
    const std::string errors = sanitized(boards)[0].errors;
    std::vector<Outcome> outcomes(boards.size());
    for (std::size_t index = 0; index < boards.size(); ++index)
      outcomes[index].answer = bfs::chains(boards[index]);
    for (const std::string& seen : reader.findings(errors)) {
      if (line_of(seen) != line_of(finding)) continue;
      outcomes.back().kind = Outcome::Kind::memory_error;
      outcomes.back().cause = finding;
    }
    return outcomes;
  };
}

}  // namespace

bool Findings::is_new(std::set<std::string>& known, const std::string& signature) {
  const std::scoped_lock lock(mutex_);
  return known.size() < kMostOfEachSort && known.insert(signature).second;
}

void Findings::keep(const Trial& trial) {
  const std::scoped_lock lock(mutex_);
  evidence_.passed.insert(evidence_.passed.end(), trial.evidence.passed.begin(),
                          trial.evidence.passed.end());
  evidence_.failed.insert(evidence_.failed.end(), trial.evidence.failed.begin(),
                          trial.evidence.failed.end());
  if (!trial.counterexample) return;
  const std::string signature = trial.counterexample->signature();
  const auto is_same = [&](const Counterexample& other) {
    return other.signature() == signature || other.board == trial.counterexample->board;
  };
  signatures_.insert(signature);
  if (std::none_of(failures_.begin(), failures_.end(), is_same))
    failures_.push_back(*trial.counterexample);
}

std::size_t Findings::try_boards(std::span<const Board> boards, Temperature temperature) {
  if (boards.empty()) return 0;
  Program program = program_;
  if (temperature == Temperature::fresh) program.warm.reset();
  const Trial trial = run_trial(builder_, program, boards, [] {});
  keep(trial);
  return trial.tried;
}

bool Findings::confirm_failure(std::span<const Board> batch) {
  const std::optional<Counterexample> failure =
      first_failure(open_candidate(builder_, program_, Temperature::fresh), batch);
  if (!failure || !is_new(signatures_, failure->signature())) return failure.has_value();
  try_boards(batch, Temperature::warm);
  const std::scoped_lock lock(mutex_);
  if (!failures_.empty()) return true;
  // It did not fail again. A timeout may be the machine's doing; anything else has been seen.
  if (failure->kind == FailureKind::time_limit) {
    signatures_.erase(failure->signature());
    return false;
  }
  failures_.push_back(*failure);
  evidence_.failed.push_back(*failure);
  return true;
}

bool Findings::confirm_memory_error(std::span<const Board> batch, const Attempt& with_clang) {
  const Prepared prepared = prepare_sanitized(builder_, with_clang);
  if (!prepared.program) return false;
  SanitizerReader reader(builder_, with_clang.language, prepared.program->build_folder / "Main");
  const Words found = reader.findings(
      open_candidate(builder_, *prepared.program, Temperature::fresh)(batch)[0].errors);
  for (const std::string& finding : found) {
    if (!is_new(memory_lines_, line_of(finding))) continue;
    const Candidate sanitized = open_candidate(builder_, *prepared.program, Temperature::warm);
    const auto shrunk = shrink_in_batch(watching_line(sanitized, reader, finding),
                                        {batch.begin(), batch.end()}, batch.size() - 1);
    const std::scoped_lock lock(mutex_);
    Counterexample unshrunk{
        FailureKind::memory, batch.back(), bfs::chains(batch.back()), {}, std::nullopt};
    unshrunk.outcome.kind = Outcome::Kind::memory_error;
    unshrunk.outcome.cause = finding;
    memory_errors_.push_back(shrunk.value_or(unshrunk));
  }
  return !found.empty();
}

bool Findings::has_failure() const {
  const std::scoped_lock lock(mutex_);
  return !failures_.empty();
}

std::vector<Counterexample> Findings::all() const {
  const std::scoped_lock lock(mutex_);
  std::vector<Counterexample> all = failures_;
  all.insert(all.end(), memory_errors_.begin(), memory_errors_.end());
  return all;
}

Evidence Findings::evidence() const {
  const std::scoped_lock lock(mutex_);
  return evidence_;
}

}  // namespace puyo
