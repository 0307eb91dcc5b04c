#include "judge/grading/grading.h"

#include <fmt/core.h>

#include <algorithm>
#include <atomic>
#include <boost/algorithm/string/erase.hpp>
#include <chrono>

#include "base/os/interrupt.h"
#include "base/text/ascii.h"
#include "batch/jobs.h"
#include "judge/grading/intake.h"
#include "judge/languages/digest.h"
#include "judge/repair/working_around.h"
#include "judge/running/sanitizers.h"
#include "judge/trial/trial.h"

namespace puyo {
namespace {

constexpr const char* kFailsSample = "fails-sample";

class Grader {
 public:
  Grader(Builder& builder, std::span<const Board> boards, std::function<void()> on_board)
      : builder_(builder), boards_(boards), on_board_(std::move(on_board)) {}

  SubmissionResult grade(Intake intake, const std::vector<Counterexample>& old) {
    now_ = std::move(intake);
    SubmissionResult& result = now_.result;
    result.total = boards_.size();
    if (!now_.prepared.program &&
        (result.verdict == Verdict::skipped || now_.attempt.language.empty()))
      return result;
    if (!fails_an_old_batch(old)) try_boards();
    if (trial_.counterexample && trial_.passed == 0 &&
        skip_if_unrunnable(builder_, result, trial_.counterexample->outcome.cause))
      return result;
    if (builder_.settings().conditions.lenient) {
      work_around();
    } else {
      explain_causes();
    }
    conclude();
    return result;
  }

 private:
  void try_boards() {
    const auto& program = now_.prepared.program;
    trial_ = program ? run_trial(builder_, *program, boards_, on_board_) : Trial{};
  }

  bool fails_an_old_batch(const std::vector<Counterexample>& old) {
    const auto& program = now_.prepared.program;
    return program && std::any_of(old.begin(), old.end(), [&](const Counterexample& found) {
             if (!found.batch.empty())
               trial_ = run_trial(builder_, *program, found.batch, on_board_);
             return trial_.counterexample.has_value();
           });
  }

  bool has_failed() const { return !now_.prepared.program || trial_.counterexample; }
  Board failing_board() const {
    return trial_.evidence.failed.empty() ? boards_[0] : trial_.evidence.failed[0].board;
  }

  // Workarounds that only lessen the compiler's errors count once together they end them.
  std::vector<Remedy> find_remedies(const Attempt& attempt, const Prepared& prepared) {
    std::vector<Remedy> remedies;
    while (remedies.empty() || !remedies.back().prepared.program) {
      auto remedy = find_remedy(builder_, remedies.empty() ? attempt : remedies.back().attempt,
                                remedies.empty() ? prepared : remedies.back().prepared,
                                failing_board(), used_);
      if (!remedy) return {};
      used_.push_back(remedy->cause.id);
      remedies.push_back(std::move(*remedy));
    }
    return remedies;
  }

  void explain_causes() {
    if (!has_failed()) return;
    for (std::vector<Remedy> remedies = find_remedies(now_.attempt, now_.prepared);
         !remedies.empty();
         remedies = find_remedies(remedies.back().attempt, remedies.back().prepared)) {
      for (const Remedy& remedy : remedies) now_.result.notes.push_back(remedy.cause);
      is_logic_hidden_ = true;
    }
    if (is_logic_hidden_) now_.result.notes.back().text += "; --lenient would grade the logic";
  }

  void work_around() {
    while (has_failed()) {
      const std::vector<Remedy> remedies = find_remedies(now_.attempt, now_.prepared);
      if (remedies.empty()) return;
      for (const Remedy& remedy : remedies) {
        now_.result.notes.push_back(
            {remedy.cause.id, remedy.cause.text + "; --lenient " + remedy.action});
      }
      now_.attempt = remedies.back().attempt;
      now_.prepared = remedies.back().prepared;
      try_boards();
    }
  }

  void conclude() {
    SubmissionResult& result = now_.result;
    if (!now_.prepared.program) return;
    result.compiler_output.clear();
    result.tried = trial_.tried;
    result.total = std::max(result.total, result.tried);
    result.passed = trial_.passed;
    result.counterexample = trial_.counterexample;
    if (result.counterexample) {  // a traceback's paths lead into our cache
      boost::erase_all(result.counterexample->outcome.errors,
                       (now_.prepared.program->build_folder / "").native());
    }
    result.verdict = trial_.counterexample ? verdict_for(trial_.counterexample->kind) : Verdict::ac;
    if (!is_logic_hidden_ && !trial_.is_erratic) result.diagnosis = diagnose(trial_.evidence);
    const auto& failed = trial_.evidence.failed;
    const auto is_sample = [](const Counterexample& failure) {
      return failure.board == sample_board();
    };
    if (!is_logic_hidden_ && std::any_of(failed.begin(), failed.end(), is_sample)) {
      result.notes.push_back({kFailsSample, "fails the sample in the problem's statement"});
    }
    if (trial_.passed == 0 && !now_.prepared.program->is_variant &&
        contains(now_.attempt.source, "puyo_chains")) {
      result.notes.push_back(
          {"variant-with-main",
           "has a main, so it was graded as a whole program and not as a variant"});
    }
    if (trial_.is_erratic) {
      result.notes.push_back({"erratic",
                              "does not always do the same on one board: look for uninitialised "
                              "memory or reads out of bounds"});
    } else if (trial_.warm_runner_differed) {
      result.notes.push_back(
          {"graded-fresh",
           "acts differently under the warm runner, so every board got a fresh process"});
    }
    if (builder_.settings().sanitize) {
      for (const Note& note : sanitizer_notes(builder_, now_.attempt, result.path, boards_))
        result.notes.push_back(note);
    }
  }

  Builder& builder_;
  std::span<const Board> boards_;
  std::function<void()> on_board_;
  Intake now_;
  Trial trial_;
  Words used_;
  bool is_logic_hidden_ = false;  // behind a cause that is not logic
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

void suggest_include(RunResult& result) {
  const std::size_t failing =
      std::count_if(result.submissions.begin(), result.submissions.end(),
                    [](const SubmissionResult& one) { return one.has_note(kFailsSample); });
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
  std::atomic<std::uint64_t> boards_run = 0;
  const auto grade_one = [&](std::size_t index) {
    const auto start = std::chrono::steady_clock::now();
    Intake intake = take_in(builder, plan.submissions[index]);
    const std::vector<Counterexample> old = old_counterexamples(plan, intake.result);
    const std::vector<Board> own =
        old.empty() ? std::vector<Board>{} : with_first(old, plan.boards);
    SubmissionResult one = Grader(builder, own.empty() ? plan.boards : own, [&] {
                             progress(done, ++boards_run);
                           }).grade(std::move(intake), old);
    one.seconds = std::chrono::duration<double>(std::chrono::steady_clock::now() - start).count();
    graded[index] = std::move(one);
    progress(++done, boards_run);
  };
  // Nothing is thrown across the outer loop: oneTBB would cancel the other submissions' inner
  // loops silently, and they would take unasked boards for passed.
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
  suggest_include(result);
}

std::string suite_digest(const std::vector<Board>& boards) {
  std::string text;
  for (const Board& board : boards) text += board_text(board);
  return digest(text);
}

}  // namespace puyo
