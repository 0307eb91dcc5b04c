#include "variants/fuzzing/fuzz_run.h"

#include <fmt/format.h>

#include <cmath>
#include <set>
#include <utility>

#include "base/os/interrupt.h"
#include "base/text/wording.h"
#include "diagnosis/explanation/explanation.h"
#include "judge/grading/chance.h"
#include "judge/grading/conclusion.h"
#include "programs/running/runner.h"
#include "search/generate/explorer.h"
#include "search/generate/foreign_text.h"
#include "variants/fuzzing/unreached.h"

namespace puyo {
namespace {

class FuzzRun {
 public:
  FuzzRun(Builder& builder, const FuzzPlan& plan, Intake intake, const FuzzProgress& progress)
      : builder_(builder),
        plan_(plan),
        intake_(std::move(intake)),
        program_(intake_.prepared.built()),
        runners_(runners_of(program_)),
        findings_(builder),
        progress_(progress) {}

  FuzzResult run() {
    try {
      progress_("running the seed boards", -1);
      Trial seeded = run_trial(runners_, plan_.seeds);
      if (skip_if_machine_is_to_blame(builder_, intake_, seeded)) return {intake_.result, {}};
      // A cause that is not logic hides the logic, and there is nothing to search for.
      if (!seeded.findings.empty())
        note_other_causes(builder_, intake_, seeded.evidence.failed[0].board);
      look_for_chance(builder_, intake_, plan_.seeds, {}, seeded);
      tried_ = seeded.tried;
      runners_ = seeded.runners;
      findings_.begin_with(seeded);
      if (!intake_.is_logic_hidden && seeded.passed > 0) search();
    } catch (const Interrupted&) {
      intake_.result.notes.push_back({"interrupted", "the search was interrupted"});
    }
    Trial all = findings_.all();
    if (!was_interrupted() && skip_if_machine_is_to_blame(builder_, intake_, all))
      return {intake_.result, worth_keeping()};
    const std::size_t failed = std::max(all.evidence.failed.size(), all.findings.size());
    all.tried = std::max<std::size_t>(tried_, failed);
    all.passed = all.tried - failed;
    all.evidence.is_as_counted = false;
    conclude(intake_, all);
    explain_verdict(builder_, intake_, all, plan_.seeds);
    return {intake_.result, worth_keeping()};
  }

 private:
  // A board is kept for an edge that no seed reached, or a trait that the old corpus lacks.
  std::vector<Board> worth_keeping() const {
    std::set<Board> kept(with_new_coverage_.begin(), with_new_coverage_.end());
    for (const Board& seed : plan_.seeds) kept.erase(seed);
    Explorer traits;
    for (const Board& board : plan_.old_corpus) traits.observe(board);
    for (const Board& board : corpus_) {
      const std::size_t before = traits.measures_seen();
      traits.observe(board);
      if (traits.measures_seen() > before) kept.insert(board);
    }
    return {kept.begin(), kept.end()};
  }

  // Each libFuzzer process starts by running these, so it gets only the suite's most telling part.
  std::vector<Board> fuzzer_seeds() const {
    constexpr std::size_t kTelling = 1400;
    std::vector<Board> seeds(plan_.seeds.begin(),
                             plan_.seeds.begin() + std::min(kTelling, plan_.seeds.size()));
    seeds.insert(seeds.end(), plan_.old_corpus.begin(), plan_.old_corpus.end());
    return seeds;
  }

  // Every other board of the search reached only edges that one of these had reached before it.
  std::vector<Board> boards_to_replay() const {
    std::set<Board> boards(plan_.seeds.begin(), plan_.seeds.end());
    boards.insert(with_new_coverage_.begin(), with_new_coverage_.end());
    boards.insert(corpus_.begin(), corpus_.end());
    return {boards.begin(), boards.end()};
  }

  FuzzerBuild build() {
    if (!plan_.with_coverage) return {.problem = "--no-coverage was given"};
    progress_("building the fuzzer", -1);
    return build_fuzzer(builder_, intake_.prepared.attempt, runners_.interface);
  }

  void search() {
    const FuzzerBuild built = build();
    Campaign campaign(plan_.budget, program_,
                      find_words(whole_source(intake_.prepared.attempt), runners_.colours),
                      findings_, progress_);
    SearchResult searched{{}, "", built.problem};
    if (built.fuzzer) searched = search_with_coverage(campaign, *built.fuzzer, fuzzer_seeds());
    corpus_ = searched.corpus;
    with_new_coverage_ = searched.with_new_coverage;
    const bool had_coverage = searched.problem.empty();
    if (!had_coverage) {
      intake_.result.notes.push_back(
          {"no-coverage", "the search had no coverage to guide it: " + searched.problem});
      searched = search_by_traits(campaign, runners_, plan_.seeds);
      corpus_.insert(corpus_.end(), searched.corpus.begin(), searched.corpus.end());
    }
    const std::uint64_t seeds_tried = std::exchange(tried_, tried_ + campaign.boards_tried());
    const double seconds = campaign.seconds();
    const double rate = static_cast<double>(campaign.boards_tried()) / seconds;
    if (had_coverage && !findings_.has_failure() && !was_interrupted()) {
      progress_("looking for lines that were not reached", -1);
      searched.reach =
          unreached_lines(builder_, intake_, boards_to_replay()).value_or(searched.reach);
    }
    // Nobody saw which lines or traits the plain build's boards had.
    const std::string steered =
        campaign.plain_boards() == 0
            ? " and"
            : fmt::format("; the {} of them that it steered{}",
                          with_commas(campaign.boards_tried() - campaign.plain_boards()),
                          had_coverage ? " by coverage" : "");
    intake_.result.notes.push_back(
        {"search",
         fmt::format("after {}, the search tried {} more in {:.1f} s ({} a second){} {}",
                     counted(seeds_tried, "seed board"), with_commas(campaign.boards_tried()),
                     seconds, with_commas(std::lround(rate)), steered, searched.reach)});
    // One process for many boards can hide a bug as well as invent one.
    const bool has_warm_runner = runners_.all.size() > 1;
    if ((built.fuzzer || has_warm_runner) && !findings_.has_failure() && !was_interrupted()) {
      progress_("replaying the corpus, each board by itself", -1);
      const Trial replay =
          run_trial(built.fuzzer ? runners_.fresh_only() : runners_.from(1), corpus_);
      findings_.add(replay);
      tried_ += replay.tried;
    }
  }

  Builder& builder_;
  const FuzzPlan& plan_;
  Intake intake_;
  Program program_;
  Runners runners_;
  Findings findings_;
  const FuzzProgress& progress_;
  std::uint64_t tried_ = 0;
  std::vector<Board> corpus_;
  std::vector<Board> with_new_coverage_;
};

}  // namespace

FuzzResult run_fuzzing(Builder& builder, const FuzzPlan& plan, const FuzzProgress& progress) {
  const auto start = std::chrono::steady_clock::now();
  Intake intake = take_in(builder, plan.submission);
  if (intake.result.verdict == Verdict::ce && !intake.prepared.attempt.language.empty())
    note_other_causes(builder, intake, plan.seeds[0]);
  FuzzResult done = intake.prepared.program ? FuzzRun(builder, plan, intake, progress).run()
                                            : FuzzResult{intake.result, {}};
  done.result.seconds =
      std::chrono::duration<double>(std::chrono::steady_clock::now() - start).count();
  return done;
}

}  // namespace puyo
