#include "variants/fuzzing/findings.h"

#include <algorithm>

#include "diagnosis/watch/sanitizers.h"
#include "engine/solvers/bfs.h"
#include "programs/running/runner.h"
#include "search/shrink/failure.h"
#include "search/shrink/shrink.h"

namespace puyo {
namespace {

// Of failures, and of memory errors. Each is shrunk, which takes time from the search.
constexpr std::size_t kMostOfEachSort = 4;

// Fails, on the last board of a batch, exactly when the sanitizers report something at this line.
Candidate watching_line(const Candidate& sanitized, SanitizerReader& reader, const Cause& finding) {
  return [&reader, sanitized, finding](std::span<const Board> boards) {
    const std::string errors = sanitized(boards)[0].errors;
    std::vector<Outcome> outcomes(boards.size());
    for (std::size_t index = 0; index < boards.size(); ++index)
      outcomes[index].answer = bfs::chains(boards[index]);
    for (const Cause& seen : reader.findings(errors)) {
      if (seen.file != finding.file || seen.line != finding.line) continue;
      outcomes.back().kind = Outcome::Kind::memory_error;
      outcomes.back().cause = finding;
    }
    return outcomes;
  };
}

}  // namespace

void Findings::begin_with(const Trial& trial) {
  runners_ = trial.runners;
  sum_.runners = trial.runners;
  sum_.candidate = trial.candidate;
  add(trial);
}

void Findings::add(const Trial& trial) {
  const std::scoped_lock lock(mutex_);
  Evidence& evidence = sum_.evidence;
  evidence.passed.insert(evidence.passed.end(), trial.evidence.passed.begin(),
                         trial.evidence.passed.end());
  evidence.failed.insert(evidence.failed.end(), trial.evidence.failed.begin(),
                         trial.evidence.failed.end());
  if (sum_.findings.empty()) sum_.is_erratic = trial.is_erratic;
  for (const Counterexample& found : trial.findings) {
    const auto is_alike = [&](const Counterexample& old) {
      return old.repeats(found) || old.board == found.board;
    };
    if (std::none_of(sum_.findings.begin(), sum_.findings.end(), is_alike))
      sum_.findings.push_back(found);
    suspected_.push_back(found);
  }
}

bool Findings::confirm_failure(std::span<const Board> batch) {
  const std::optional<Counterexample> failure = first_failure(runners_.fresh(), batch);
  if (!failure) return false;
  const auto is_alike = [&](const Counterexample& old) { return old.repeats(*failure); };
  std::unique_lock lock(mutex_);
  if (sum_.findings.size() >= kMostOfEachSort ||
      std::any_of(suspected_.begin(), suspected_.end(), is_alike))
    return true;
  suspected_.push_back(*failure);
  lock.unlock();
  add(run_trial(runners_, batch));
  lock.lock();
  if (!sum_.findings.empty()) return true;
  // It did not fail again. A timeout may be the machine's doing; anything else has been seen.
  if (failure->outcome.kind == Outcome::Kind::time_limit) {
    std::erase_if(suspected_, is_alike);
    return false;
  }
  sum_.findings.push_back(*failure);
  sum_.evidence.failed.push_back(*failure);
  return true;
}

bool Findings::confirm_memory_error(std::span<const Board> batch, const Attempt& attempt) {
  const Prepared prepared = prepare_sanitized(builder_, attempt);
  if (!prepared.program) return false;
  const Runners sanitized = runners_of(*prepared.program);
  SanitizerReader reader(builder_, attempt, prepared.program->build_folder / "Main");
  const std::vector<Cause> found = reader.findings(sanitized.fresh()(batch)[0].errors);
  for (const Cause& finding : found) {
    std::unique_lock lock(mutex_);
    if (memory_lines_.size() >= kMostOfEachSort ||
        !memory_lines_.insert({finding.file, finding.line}).second)
      continue;
    lock.unlock();
    const auto shrunk =
        shrink_in_batch(watching_line(sanitized.fastest(), reader, finding),
                        {batch.begin(), batch.end()}, batch.size() - 1, runners_.colours);
    Counterexample unshrunk{batch.back(), bfs::chains(batch.back()), bfs::trace(batch.back()), {}};
    unshrunk.outcome.kind = Outcome::Kind::memory_error;
    unshrunk.outcome.cause = finding;
    lock.lock();
    memory_errors_.push_back(shrunk.value_or(unshrunk));
  }
  return !found.empty();
}

bool Findings::has_failure() const {
  const std::scoped_lock lock(mutex_);
  return !sum_.findings.empty();
}

bool Findings::has_any() const {
  const std::scoped_lock lock(mutex_);
  return !sum_.findings.empty() || !memory_errors_.empty();
}

Trial Findings::all() const {
  const std::scoped_lock lock(mutex_);
  Trial all = sum_;
  all.findings.insert(all.findings.end(), memory_errors_.begin(), memory_errors_.end());
  return all;
}

}  // namespace puyo
