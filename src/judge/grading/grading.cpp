#include "judge/grading/grading.h"

#include <fmt/format.h>

#include <algorithm>
#include <atomic>
#include <chrono>

#include "base/jobs/jobs.h"
#include "base/os/interrupt.h"
#include "base/text/wording.h"
#include "judge/grading/conclusion.h"
#include "judge/grading/unchanged.h"
#include "judge/lenient/working_around.h"
#include "judge/trial/scoring.h"
#include "programs/languages/digest.h"
#include "programs/languages/manifest.h"
#include "programs/running/runner.h"
#include "programs/sandbox/shortages.h"

namespace puyo {
namespace {

class Grader {
 public:
  Grader(Builder& builder, const GradingPlan& run, Intake intake, std::span<const Board> boards,
         TrialPlan plan)
      : builder_(builder),
        run_(run),
        now_(std::move(intake)),
        boards_(boards),
        plan_(std::move(plan)) {}

  SubmissionResult grade(const std::vector<Counterexample>& old) {
    SubmissionResult& result = now_.result;
    result.total = boards_.size();
    if (now_.prepared.attempt.language.empty() ||
        (!now_.prepared.program && result.verdict == Verdict::skipped))
      return result;
    for (const Counterexample& found : old) {
      if (trial_.findings.empty() && !found.batch.empty()) try_boards(found.batch);
    }
    if (trial_.findings.empty()) try_boards(boards_);
    // A build can be damaged while it is in use, by a cleaner or by another run that needs room.
    if (const auto& program = now_.prepared.program;
        program && has_failed() && !is_whole_and_current(program->build_folder)) {
      now_.prepared = prepare(builder_, now_.prepared.attempt);
      try_boards(boards_);
    }
    if (skip_if_machine_is_to_blame(builder_, now_, trial_)) return result;
    const bool is_lenient = builder_.settings().conditions.lenient;
    if (is_lenient) work_around();
    if (builder_.settings().thorough && !has_failed()) vary_settings();
    if (!is_lenient && has_failed()) note_other_causes(builder_, now_, failing_board());
    if (now_.is_logic_hidden) result.notes.back().text += "; --lenient would grade the logic";
    if (!now_.prepared.program) return result;
    if (!run_.groups.empty()) score(*now_.prepared.program);
    conclude(now_, trial_);
    if (!now_.is_logic_hidden) name_first_failure();
    run_.explain(builder_, now_, trial_, boards_);
    return result;
  }

  // One for each of the run's boards, or none if it was not scored.
  std::vector<BoardVerdict> rows() { return std::move(rows_); }

 private:
  void score(const Program& program) {
    const std::vector<Board>& boards = run_.set.boards;
    rows_ = has_failed() ? try_every_board(entrant_of(program), trial_, boards, run_.groups)
                         : std::vector<BoardVerdict>(boards.size(), {Verdict::ac});
    now_.result.groups = tally_groups(rows_, run_.groups);
    const std::size_t passed = std::ranges::count(rows_, Verdict::ac, &BoardVerdict::verdict);
    const std::size_t tried =
        rows_.size() - std::ranges::count(rows_, std::optional<Verdict>(), &BoardVerdict::verdict);
    // It may have failed only on an old counterexample, or by chance.
    if (passed == tried || tried <= trial_.tried) return;
    trial_.passed = passed;
    trial_.tried = tried;
    trial_.evidence.is_as_counted = false;
  }

  void name_first_failure() {
    const BoardSet& set = run_.set;
    if (set.origins.empty()) return;
    for (const Counterexample& failure : trial_.evidence.failed) {
      const std::size_t index = std::ranges::find(set.boards, failure.board) - set.boards.begin();
      if (index == set.boards.size()) continue;
      now_.result.first_failure = set.name_of(index);
      return;
    }
  }

  void try_boards(std::span<const Board> boards) {
    if (const auto& program = now_.prepared.program)
      trial_ = run_trial(entrant_of(*program), boards, plan_);
  }

  bool has_failed() const { return !now_.prepared.program || !trial_.findings.empty(); }
  Board failing_board() const {
    return trial_.evidence.failed.empty() ? boards_[0] : trial_.evidence.failed[0].board;
  }

  void vary_settings() {
    constexpr std::size_t kBoards = 1200;
    Attempt attempt = now_.prepared.attempt;
    for (const std::string& setting : builder_.toolchain(attempt.language).language.varied) {
      attempt.setting = setting;
      const Prepared varied = prepare(builder_, attempt);
      if (!varied.program) continue;
      const Trial trial =
          run_trial(entrant_of(*varied.program), boards_.first(std::min(kBoards, boards_.size())));
      if (trial.findings.empty()) continue;
      now_.prepared = varied;
      trial_ = trial;
      now_.result.notes.push_back(
          {"by-chance",
           "passes as it is usually run here, but fails with " + setting +
               ", which the judge leaves to chance: it may lean on the order of a set"});
      return;
    }
  }

  void work_around() {
    WorkingAround around(builder_, now_.prepared);
    while (has_failed() && around.advance(failing_board())) {
      now_.prepared = around.prepared();
      now_.result.language = now_.prepared.attempt.language;
      try_boards(boards_);
    }
    for (const Workaround& used : around.used())
      now_.result.notes.emplace_back(used.topic,
                                     fmt::format("{}; --lenient {}", used.cause, used.action));
  }

  Builder& builder_;
  const GradingPlan& run_;
  Intake now_;
  std::span<const Board> boards_;
  TrialPlan plan_;
  Trial trial_;
  std::vector<BoardVerdict> rows_;
};

std::vector<Counterexample> old_counterexamples(const GradingPlan& plan,
                                                const SubmissionResult& now) {
  if (plan.failed_at_path.contains(now.path)) return plan.failed_at_path.at(now.path);
  if (plan.failed_with_source.contains(now.source)) return plan.failed_with_source.at(now.source);
  return {};
}

std::vector<Board> with_first(const std::vector<Counterexample>& old,
                              const std::vector<Board>& boards) {
  std::vector<Board> first;
  first.reserve(old.size() + boards.size());
  for (const Counterexample& found : old) first.push_back(found.board);
  const std::size_t count = first.size();
  for (const Board& board : boards) {
    if (std::find(first.begin(), first.begin() + count, board) == first.begin() + count)
      first.push_back(board);
  }
  return first;
}

SubmissionResult grade_submission(Builder& builder, const GradingPlan& plan,
                                  const Submission& submission, const TrialPlan& trial,
                                  std::vector<BoardVerdict>& rows) {
  const std::vector<Board>& boards = plan.set.boards;
  try {
    Intake intake = take_in(builder, submission);
    const std::vector<Counterexample> old = old_counterexamples(plan, intake.result);
    const std::vector<Board> own = old.empty() ? std::vector<Board>{} : with_first(old, boards);
    Grader grader(builder, plan, std::move(intake), own.empty() ? boards : own, trial);
    SubmissionResult result = grader.grade(old);
    rows = grader.rows();
    return result;
  } catch (const Shortage& shortage) {
    SubmissionResult result = result_for(submission);
    result.total = boards.size();
    skip(result, {"machine", shortage.what()});
    return result;
  }
}

const SubmissionResult* still_valid(const GradingPlan& plan, const std::string& path,
                                    const std::string& print) {
  const auto stored = plan.stored.find(path);
  if (stored == plan.stored.end()) return nullptr;
  const SubmissionResult& old = *stored->second;
  const auto is_same = [](const BoardGroup& group, const GroupResult& scored) {
    return group.name == scored.name && group.members.size() == scored.total;
  };
  const bool has_scores = plan.groups.empty() || old.verdict == Verdict::ce ||
                          std::ranges::equal(plan.groups, old.groups, is_same);
  return old.fingerprint == print && old.verdict != Verdict::skipped && has_scores ? &old : nullptr;
}

void suggest_include(RunResult& result) {
  const std::size_t failing =
      std::count_if(result.submissions.begin(), result.submissions.end(),
                    [](const SubmissionResult& one) { return one.has_note("fails-sample"); });
  if (failing < 3 || 2 * failing <= result.submissions.size()) return;
  result.notes.push_back(
      {"mostly-other-problems",
       fmt::format("{} of {} files fail the problem's sample. If they solve other problems, "
                   "pick this one's with --include '*11559*'",
                   failing, result.submissions.size())});
}

}  // namespace

void grade_all(Builder& builder, const GradingPlan& plan, RunResult& result,
               const GradingProgress& progress) {
  std::vector<std::optional<SubmissionResult>> graded(plan.submissions.size());
  std::atomic<std::size_t> next = 0;
  std::atomic<std::size_t> done = 0;
  std::atomic<std::size_t> kept = 0;
  std::atomic<std::uint64_t> boards_run = 0;
  const auto grade_one = [&](std::size_t index) {
    const auto start = std::chrono::steady_clock::now();
    const TrialPlan trial{
        {.on_boards = [&](std::size_t more) { progress(done, boards_run += more); }}};
    const Submission submission = with_bytes(plan.submissions[index]);
    const std::string print =
        submission.obstacle ? "" : fingerprint(builder, submission, result.suite);
    const SubmissionResult* stored = still_valid(plan, submission.path, print);
    std::vector<BoardVerdict> rows;
    SubmissionResult one =
        stored != nullptr ? *stored : grade_submission(builder, plan, submission, trial, rows);
    kept += stored != nullptr ? 1 : 0;
    one.fingerprint = print;
    one.seconds = std::chrono::duration<double>(std::chrono::steady_clock::now() - start).count();
    rows.resize(plan.on_rows ? plan.set.boards.size() : 0);
    if (plan.on_rows) plan.on_rows(one.path, rows);
    graded[index] = std::move(one);
    progress(++done, boards_run);
  };
  std::once_flag first_error;
  parallel_for_each(
      std::min<std::size_t>(current_jobs(), graded.size()), [&](std::size_t /*worker*/) {
        try {
          for (std::size_t index = 0; !was_interrupted() && (index = next++) < graded.size();)
            grade_one(index);
        } catch (const Interrupted&) {
          return;
        } catch (const std::exception& error) {
          next = graded.size();
          std::call_once(first_error, [&] {
            result.notes.push_back(
                {"stopped", std::string("the run was stopped: ") + error.what()});
          });
        }
      });
  for (auto& one : graded) {
    if (one) result.submissions.push_back(std::move(*one));
  }
  result.partial = result.submissions.size() < graded.size();
  if (kept > 0)
    result.notes.push_back(
        {"unchanged", "kept the stored verdict of " + counted(kept, "unchanged submission")});
  suggest_include(result);
}

std::string suite_digest(const std::vector<Board>& boards) {
  std::string text;
  for (const Board& board : boards) text += board_text(board);
  return digest(text);
}

}  // namespace puyo
