#include <algorithm>

#include "base/os/interrupt.h"
#include "base/text/errors.h"
#include "base/text/utf8.h"
#include "base/text/wording.h"
#include "cli/judge_options.h"
#include "cli/run_reports.h"
#include "cli/shared_options.h"
#include "diagnosis/explanation/explanation.h"
#include "engine/solvers/table.h"
#include "judge/grading/grading.h"
#include "report/formats/json.h"
#include "report/terminal/bench_text.h"
#include "variants/bench/bench_run.h"

namespace puyo {
namespace {

// Each variant is added to `variants`, once.
TimedSolver chosen_solver(const std::string& word, SimdTarget target, Builder& builder,
                          std::vector<Submission>& variants, Console& console) {
  const std::vector<std::string> names = names_of(built_in_solvers());
  std::error_code ignored;
  const bool is_a_path = std::filesystem::exists(word, ignored);
  if (std::ranges::count(names, word) > 0) {
    if (is_a_path)
      console.note("note: " + word + " is the built-in solver; write ./" + word + " for yours");
    return {word, named_solver(word, target)};
  }
  if (!is_a_path) {
    throw InputError("'" + printable(word) +
                     "' is no file or folder, and none of the built-in solvers: " + joined(names));
  }
  std::vector<Note> passed_over;
  const Submission file = only_solution(builder, {.paths = {word}}, passed_over);
  if (std::ranges::count(variants, file.path, &Submission::path) == 0) variants.push_back(file);
  return {file.path, built_variant(builder, file).prepared.built()};
}

ExitCode run_bench_command(const Arguments& arguments, Console& console) {
  constexpr double kDefaultSeconds = 5;
  constexpr std::size_t kFewBoards = 1000;
  if (arguments.operands().empty())
    throw InputError(
        "bench needs variants, or names of built-in solvers, such as: bench mine.cpp simd");
  const double seconds = arguments.number<double>("time", 0.1, 1e5).value_or(kDefaultSeconds);
  const JudgeSettings settings = chosen_settings(arguments);
  const SimdTarget target = chosen_target(arguments);
  require_writable_reports(arguments);
  BenchResult result;
  RunResult& checked = result.checked;
  checked.conditions = settings.conditions;
  GradingPlan plan;
  plan.explain = explain_verdict;
  plan.set = chosen_boards(arguments, console, checked.notes);
  checked.suite = suite_digest(plan.set.boards);
  result.boards = plan.set.boards.size();

  get_ready_to_run(settings);
  Builder builder(settings);
  std::vector<TimedSolver> solvers;
  for (const std::string& word : arguments.operands())
    solvers.push_back(chosen_solver(word, target, builder, plan.submissions, console));
  const auto show = [&](const char* text, double share) {
    if (console.is_progress_due()) console.show_progress(text, share);
  };
  grade_all(builder, plan, checked,
            [&](std::size_t, std::uint64_t) { show("checking the answers", -1); });
  if (was_interrupted()) throw Interrupted();
  if (checked.count(Verdict::ac) == plan.submissions.size())
    run_bench(solvers, plan.set.boards, seconds, std::bind_front(show, "timing"), result);
  if (result.boards < kFewBoards && !result.rows.empty()) {
    checked.notes.push_back(
        {"few-boards",
         "a processor can learn the branches of so few boards, which flatters code with many"});
  }

  console.print_report(bench_text(result, console.style()));
  if (const auto path = arguments.text("json")) write_file(*path, bench_json(result));
  if (checked.partial || checked.count(Verdict::skipped) > 0) return ExitCode::machine;
  return result.rows.empty() ? ExitCode::found : ExitCode::ok;
}

}  // namespace

Command bench_command() {
  return {
      .name = "bench",
      .operands = "PATH...",
      .summary = "compare the speed of variants and built-in solvers",
      .description =
          "Checks each one's answers, and then times them on the same boards, in turns, round "
          "after round. Gives each one's time a board, and its ratio to the first with a 99% "
          "interval. A PATH is a variant, as a file or a folder, or the name of a built-in "
          "solver: " +
          joined(names_of(built_in_solvers())) + '.',
      .examples = {{"bench old.cpp new.cpp", "see whether a change made it faster"},
                   {"bench simd engine/ --flag=-mavx2 --colours RGBY",
                    "compare an engine of four colours with our fastest"}},
      .options = concatenated(
          {boards_options(),
           {colours_option(),
            {"time", "SECONDS", "how long to time them, in at least 16 rounds (default: 5)"},
            flag_option(),
            json_option(),
            config_option(),
            no_sandbox_option(),
            simd_option()}}),
      .run = run_bench_command,
  };
}

}  // namespace puyo
