#include "judge/grading/grading.h"

#include <fmt/format.h>

#include <algorithm>
#include <atomic>
#include <chrono>
#include <mutex>
#include <set>

#include "base/jobs/jobs.h"
#include "base/os/interrupt.h"
#include "base/text/utf8.h"
#include "base/text/wording.h"
#include "judge/grading/chance.h"
#include "judge/grading/conclusion.h"
#include "judge/grading/unchanged.h"
#include "judge/lenient/working_around.h"
#include "judge/trial/scoring.h"
#include "programs/languages/digest.h"
#include "programs/languages/manifest.h"
#include "programs/running/runner.h"
#include "search/shrink/failure.h"

namespace puyo {
namespace {

class Grader {
 public:
  Grader(Builder& builder, const GradingPlan& plan, Intake intake, std::span<const Board> boards,
         TrialPlan trial_plan)
      : builder_(builder),
        plan_(plan),
        intake_(std::move(intake)),
        boards_(boards),
        trial_plan_(std::move(trial_plan)) {}

  SubmissionResult grade(const EarlierBoards& earlier, const std::string& suite) {
    SubmissionResult& result = intake_.result;
    result.total = boards_.size();
    if (intake_.prepared.attempt.language.empty() ||
        (!intake_.prepared.program && result.verdict == Verdict::skipped))
      return result;
    try_boards();
    // A build can be damaged while it is in use, by a cleaner or by another run that needs room.
    if (const auto& program = intake_.prepared.program;
        program && has_failed() && !is_whole_and_current(program->build_folder)) {
      intake_.prepared = prepare(builder_, intake_.prepared.attempt);
      trial_ = {};
      try_boards();
    }
    for (const std::vector<Batch>* batches : {&earlier.failed, &earlier.fixed}) {
      for (const Batch& batch : *batches) {
        if (!has_failed() && batch.size() > 1) try_old_batch(batch);
      }
    }
    if (skip_if_machine_is_to_blame(builder_, intake_, trial_)) return result;
    if (builder_.settings().conditions.lenient) {
      work_around();
    } else if (has_failed()) {
      note_other_causes(builder_, intake_, failing_boards()[0]);
    }
    if (intake_.is_logic_hidden) result.notes.back().text += ' ' + say("option-lenient");
    if (!intake_.prepared.program) return result;
    look_for_chance(builder_, intake_, boards_, trial_plan_, trial_);
    record_boards(earlier, plan_.set.boards, suite, boards_, trial_, result);
    score();
    conclude(intake_, trial_);
    if (!intake_.is_logic_hidden) name_first_failure();
    explain();
    return result;
  }

  // For a score, the first are those of the run's boards.
  std::vector<BoardVerdict> rows() { return std::move(trial_.rows); }

 private:
  void try_boards() {
    if (const auto& program = intake_.prepared.program)
      trial_ = run_trial(runners_of(*program), boards_, trial_plan_);
  }

  // A variant may fail a board only at its place in a batch.
  void try_old_batch(std::span<const Board> batch) {
    const Trial again = run_trial(trial_.runners, batch);
    trial_.findings = again.findings;
    trial_.evidence.failed = again.evidence.failed;
    trial_.evidence.is_as_counted = again.findings.empty();
    trial_.is_erratic = again.is_erratic;
    trial_.tried += again.tried - again.passed;
    intake_.result.total += again.tried - again.passed;
  }

  void score() {
    if (plan_.groups.empty()) return;
    const Candidate fresh = intake_.is_logic_hidden ? nullptr : trial_.runners.fresh();
    intake_.result.groups = score_groups(trial_.rows, boards_, plan_.groups, fresh);
  }

  // The verdict stands without its reasons.
  void explain() {
    const SubmissionResult concluded = intake_.result;
    try {
      plan_.explain(builder_, intake_, trial_, boards_);
    } catch (const WitnessesDisagree&) {
      throw;
    } catch (const Interrupted&) {
      throw;
    } catch (const std::exception& error) {
      intake_.result = concluded;
      intake_.result.notes.push_back({"search", say("no-explanation"), valid_utf8(error.what())});
    }
  }

  void name_first_failure() {
    const BoardSet& set = plan_.set;
    if (set.origins.empty()) return;
    for (const Counterexample& failure : trial_.evidence.failed) {
      const std::size_t index = std::ranges::find(set.boards, failure.board) - set.boards.begin();
      if (index == set.boards.size()) continue;
      intake_.result.first_failure = set.name_of(index);
      return;
    }
  }

  bool has_failed() const { return !intake_.prepared.program || !trial_.findings.empty(); }
  // The first of each kind of failure, since one cause can hide behind another.
  std::vector<Board> failing_boards() const {
    std::set<Outcome::Kind> kinds;
    std::vector<Board> boards;
    for (const Counterexample& failure : trial_.evidence.failed) {
      if (kinds.insert(failure.outcome.kind).second) boards.push_back(failure.board);
    }
    return boards.empty() ? std::vector{boards_[0]} : boards;
  }

  void work_around() {
    WorkingAround around(builder_, intake_.prepared);
    const auto advances = [&](const Board& board) { return around.advance(board); };
    while (has_failed() && std::ranges::any_of(failing_boards(), advances)) {
      intake_.prepared = around.prepared();
      intake_.result.language = intake_.prepared.attempt.language;
      try_boards();
    }
    for (const Workaround& used : around.used())
      intake_.result.notes.emplace_back(used.topic, used.cause, "--lenient " + used.action + '.');
  }

  Builder& builder_;
  const GradingPlan& plan_;
  Intake intake_;
  std::span<const Board> boards_;
  TrialPlan trial_plan_;
  Trial trial_;
};

EarlierBoards earlier_boards(const GradingPlan& plan, const SubmissionResult& now) {
  if (plan.earlier_at_path.contains(now.path)) return plan.earlier_at_path.at(now.path);
  if (!plan.failed_with_source.contains(now.source)) return {};
  return {plan.failed_with_source.at(now.source), {}, {}};
}

const SubmissionResult* still_valid(const GradingPlan& plan, const std::string& path,
                                    const std::string& print) {
  const auto stored = plan.stored.find(path);
  if (stored == plan.stored.end()) return nullptr;
  const SubmissionResult& old = *stored->second;
  const auto is_same_group = [](const BoardGroup& group, const GroupResult& scored) {
    return group.name == scored.name && group.members.size() == scored.total;
  };
  const bool has_scores = plan.groups.empty() || old.verdict == Verdict::ce ||
                          std::ranges::equal(plan.groups, old.groups, is_same_group);
  return old.fingerprint == print && old.verdict != Verdict::skipped && has_scores ? &old : nullptr;
}

struct Graded {
  SubmissionResult result;
  std::vector<BoardVerdict> rows = {};
  bool is_stored = false;
};

Graded grade_unless_stored(Builder& builder, const GradingPlan& plan, const std::string& suite,
                           const Submission& submission, const TrialPlan& trial) {
  const std::string print = submission.obstacle ? "" : fingerprint(builder, submission, suite);
  if (const SubmissionResult* stored = still_valid(plan, submission.path, print))
    return {*stored, {}, true};
  Intake intake = take_in(builder, submission);
  const EarlierBoards earlier = earlier_boards(plan, intake.result);
  std::vector<Board> own;
  if (!earlier.failed.empty() || !earlier.fixed.empty())
    own = with_earlier(plan.set.boards, earlier, !plan.groups.empty());
  Grader grader(builder, plan, std::move(intake), own.empty() ? plan.set.boards : own, trial);
  Graded graded{grader.grade(earlier, suite)};
  SubmissionResult& result = graded.result;
  result.fingerprint = print;
  // So that it can be told after a rename, also where git has no history.
  if (is_failure(result.verdict) && result.source_text.empty() &&
      result.source_path() == result.path && submission.language != kExecutable &&
      !result.has_note("too-large"))
    result.source_text = valid_utf8(submission.bytes);
  if (result.verdict != Verdict::skipped) graded.rows = grader.rows();
  return graded;
}

// Only what makes every verdict doubtful, or Ctrl-C, gets out of here.
Graded grade_submission(Builder& builder, const GradingPlan& plan, const std::string& suite,
                        Submission submission, const TrialPlan& trial) {
  const auto skipped = [&](Note why) {
    SubmissionResult result = result_for(submission);
    result.total = plan.set.boards.size();
    skip(result, std::move(why));
    return Graded{result};
  };
  try {
    submission = with_bytes(submission);
    return grade_unless_stored(builder, plan, suite, submission, trial);
  } catch (const WitnessesDisagree&) {
    throw;
  } catch (const Interrupted&) {
    throw;
  } catch (const MachineError& error) {
    return skipped(Note::of_machine("machine", error.what()));
  } catch (const std::exception& error) {
    return skipped(
        Note::of_machine("internal-error", "could not be graded: " + valid_utf8(error.what())));
  }
}

void suggest_include(RunResult& result) {
  constexpr std::size_t kFewest = 3;  // one or two may well be wrong solutions of this problem
  const std::size_t failing = std::ranges::count_if(
      result.submissions, [](const SubmissionResult& one) { return one.has_note("fails-sample"); });
  if (failing < kFewest || 2 * failing <= result.submissions.size()) return;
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
    const auto count_boards = [&](std::size_t more) {
      progress(done, boards_run += more);
      return true;
    };
    const TrialPlan trial{{.goes_on = count_boards}, plan.groups};
    auto [one, rows, is_stored] =
        grade_submission(builder, plan, result.suite, plan.submissions[index], trial);
    kept += is_stored ? 1 : 0;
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
