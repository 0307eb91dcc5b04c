#include "judge/lenient/choice.h"

#include <algorithm>
#include <tuple>

#include "base/text/ascii.h"
#include "judge/lenient/sample.h"
#include "search/shrink/failure.h"

namespace puyo {
namespace {

// How far one build gets.
struct Tried {
  Attempt attempt;
  Compiled compiled;
  Sample sample;
  Reading reading;  // the best for it, so that other output cannot hide what a build mends
};

Tried try_build(const Attempt& attempt, const Compiled& compiled, const Board& failed) {
  const Sample sample =
      compiled.program ? run_sample(compiled.program, failed, compiled.colours) : Sample{};
  return {attempt, compiled, sample, best_reading(sample, attempt.reading)};
}

int count_errors(std::string_view output) {
  int count = 0;
  for (std::size_t at = 0; (at = output.find(" error: ", at)) != output.npos; ++at) ++count;
  return count;
}

// A missing header stops the compiler before it sees the other errors.
auto progress_of(const Tried& tried) {
  const bool compiles = tried.compiled.program != nullptr;
  const std::string errors = compiles ? "" : tried.compiled.compiler_output;
  return std::tuple(compiles, !contains(errors, "fatal error: "), -count_errors(errors),
                    score_sample(tried.sample, tried.reading));
}

bool helps(const Tried& after, const Tried& before) {
  // Two compilers' errors cannot be compared.
  return (after.compiled.program || after.attempt.language == before.attempt.language) &&
         progress_of(after) > progress_of(before);
}

std::vector<Proposal> proposals_for(const Tried& tried) {
  Symptom symptom{*tried.compiled.language, tried.compiled.compiler_output, std::nullopt};
  for (const SampleRun& run : tried.sample) {
    const Outcome outcome = reread(run.outcome, tried.reading);
    if (!symptom.outcome && judge_outcome(run.board, outcome)) symptom.outcome = outcome;
  }
  const bool passes_all = tried.compiled.program && !symptom.outcome;
  return passes_all ? std::vector<Proposal>{} : propose_builds(tried.attempt, symptom);
}

// Most failures are of logic, and one run shows that there is nothing to try.
bool has_anything_to_try(const Attempt& attempt, const Compiled& compiled, const Board& failed) {
  if (!compiled.program) return true;
  const Outcome outcome = compiled.program({&failed, 1})[0];
  if (!judge_outcome(failed, outcome)) return false;
  const bool may_be_misread = outcome.kind != Outcome::Kind::answer && !outcome.exceeds_a_limit() &&
                              !outcome.output.empty();
  return may_be_misread ||
         !propose_builds(attempt, {*compiled.language, compiled.compiler_output, outcome}).empty();
}

// Takes the first proposal that helps, if there is one.
bool improve(Tried& best, std::vector<Workaround>& used, const Board& failed,
             const Compile& compile) {
  for (const Proposal& proposal : proposals_for(best)) {
    if (std::ranges::count(used, proposal.workaround.cause, &Workaround::cause) > 0) continue;
    const std::optional<Compiled> compiled = compile(proposal.attempt);
    if (!compiled) continue;
    Tried tried = try_build(proposal.attempt, *compiled, failed);
    if (!helps(tried, best)) continue;
    best = std::move(tried);
    used.push_back(proposal.workaround);
    return true;
  }
  return false;
}

}  // namespace

std::optional<WorkedAround> choose_workarounds(const WorkedAround& so_far, const Compiled& compiled,
                                               const Board& failed, const Compile& compile) {
  const Attempt& attempt = so_far.attempt;
  if (!has_anything_to_try(attempt, compiled, failed)) return std::nullopt;
  Tried best = try_build(attempt, compiled, failed);
  std::vector<Workaround> used = so_far.builds;
  while (improve(best, used, failed, compile)) {
  }
  const bool is_read_anew =
      workarounds_of(best.reading).size() > workarounds_of(attempt.reading).size();
  if (!best.compiled.program || (used.size() == so_far.builds.size() && !is_read_anew))
    return std::nullopt;
  best.attempt.reading = best.reading;
  return WorkedAround{best.attempt, used};
}

}  // namespace puyo
