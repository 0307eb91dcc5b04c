#include "judge/fuzzing/hunt.h"

#include <fmt/core.h>

#include <cmath>

#include "base/os/interrupt.h"
#include "base/text/wording.h"
#include "judge/grading/intake.h"
#include "judge/repair/working_around.h"
#include "search/generate/foreign_text.h"

namespace puyo {
namespace {

class Hunter {
 public:
  Hunter(Builder& builder, const HuntPlan& plan, Intake intake, Program program,
         const HuntProgress& progress)
      : builder_(builder),
        plan_(plan),
        intake_(std::move(intake)),
        program_(std::move(program)),
        findings_(builder, program_),
        progress_(progress) {}

  Hunt run() {
    try {
      progress_("running the seed boards", -1);
      tried_ = findings_.try_boards(plan_.seeds, Temperature::warm);
      const bool fails_all = findings_.evidence().passed.empty();
      if (fails_all &&
          skip_if_unrunnable(builder_, intake_.result, findings_.all().at(0).outcome.cause))
        return {intake_.result, {}};
      if (!note_cause() && !fails_all) search();
    } catch (const Interrupted&) {
      intake_.result.notes.push_back({"interrupted", "the search was interrupted"});
    }
    return conclude();
  }

 private:
  // A cause that is not logic hides the logic, and there is nothing to search for.
  bool note_cause() {
    if (!findings_.has_failure()) return false;
    const auto remedy = find_remedy(builder_, intake_.attempt, intake_.prepared,
                                    findings_.evidence().failed[0].board, {});
    if (remedy) intake_.result.notes.push_back(remedy->cause);
    is_logic_hidden_ = remedy.has_value();
    return is_logic_hidden_;
  }

  FuzzerBuild build() {
    if (!plan_.with_coverage) return {std::nullopt, "--no-coverage was given", {}};
    if (builder_.toolchain(intake_.attempt.language).language.family != Language::Family::native) {
      return {std::nullopt, "only C and C++ can be instrumented", {}};
    }
    progress_("building the fuzzer", -1);
    return build_fuzzer(builder_, intake_.attempt, program_.is_variant);
  }

  void search() {
    const FuzzerBuild built = build();
    Campaign campaign(plan_.budget, find_words(intake_.attempt.source), findings_, progress_);
    SearchResult searched{{}, "", built.problem};
    if (built.fuzzer) searched = search_with_coverage(campaign, built, plan_.seeds);
    corpus_ = searched.corpus;
    if (!searched.problem.empty()) {
      intake_.result.notes.push_back(
          {"no-coverage", "the search had no coverage to guide it: " + searched.problem});
      searched = search_by_traits(campaign, builder_, program_, plan_.seeds);
      corpus_.insert(corpus_.end(), searched.corpus.begin(), searched.corpus.end());
    }
    tried_ += campaign.boards_tried();
    const double rate = static_cast<double>(campaign.boards_tried()) / campaign.seconds();
    intake_.result.notes.push_back(
        {"search",
         fmt::format("after {}, the search tried {} more in {:.1f} s ({} a second) and {}",
                     counted(plan_.seeds.size(), "seed board"),
                     with_commas(campaign.boards_tried()), campaign.seconds(),
                     with_commas(std::lround(rate)), searched.reach)});
    // One process for many boards can hide a bug as well as invent one.
    if (built.fuzzer && !findings_.has_failure() && !was_interrupted()) {
      progress_("replaying the corpus in fresh processes", -1);
      tried_ += findings_.try_boards(corpus_, Temperature::fresh);
    }
  }

  Hunt conclude() {
    SubmissionResult& result = intake_.result;
    const std::vector<Counterexample> found = findings_.all();
    const Evidence evidence = findings_.evidence();
    const std::uint64_t failed = std::max(evidence.failed.size(), found.size());
    result.total = result.tried = std::max(tried_, failed);
    result.passed = result.tried - failed;
    result.verdict =
        found.empty() ? (tried_ > 0 ? Verdict::ac : Verdict::skipped) : verdict_for(found[0].kind);
    if (!found.empty()) {
      result.counterexample = found[0];
      result.further_findings.assign(found.begin() + 1, found.end());
      if (!is_logic_hidden_ && found[0].batch.empty()) result.diagnosis = diagnose(evidence);
    }
    return {result, corpus_};
  }

  Builder& builder_;
  const HuntPlan& plan_;
  Intake intake_;
  Program program_;
  Findings findings_;
  const HuntProgress& progress_;
  std::uint64_t tried_ = 0;
  std::vector<Board> corpus_;
  bool is_logic_hidden_ = false;
};

}  // namespace

Hunt hunt(Builder& builder, const HuntPlan& plan, const HuntProgress& progress) {
  const auto start = std::chrono::steady_clock::now();
  const Intake intake = take_in(builder, plan.submission);
  Hunt done = intake.prepared.program
                  ? Hunter(builder, plan, intake, *intake.prepared.program, progress).run()
                  : Hunt{intake.result, {}};
  done.result.seconds =
      std::chrono::duration<double>(std::chrono::steady_clock::now() - start).count();
  return done;
}

}  // namespace puyo
