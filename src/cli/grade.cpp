#include <fmt/format.h>

#include "base/text/errors.h"
#include "base/text/wording.h"
#include "batch/grading_boards.h"
#include "cli/judge_options.h"
#include "cli/run_reports.h"
#include "cli/shared_options.h"
#include "judge/grading/grading.h"
#include "judge/languages/digest.h"
#include "results/baseline.h"

namespace puyo {
namespace {

void add_old_counterexamples(const RunResult& baseline, const Words& paths, bool with_floating,
                             GradingPlan& plan) {
  const auto usable = [&](const SubmissionResult& old) {
    std::vector<Counterexample> found = old.findings();
    std::erase_if(
        found, [&](const Counterexample& one) { return !with_floating && !is_settled(one.board); });
    return found;
  };
  for (const auto& [path, old] : match_baseline(baseline, paths))
    plan.failed_at_path[path] = usable(*old);
  for (const SubmissionResult& old : baseline.submissions) {
    if (old.counterexample) plan.failed_with_source[old.source] = usable(old);
  }
}

bool is_on_disk(const std::string& path) {
  std::error_code ignored;
  return std::filesystem::exists(path, ignored);
}

ExitCode run(const Arguments& arguments, Console& console) {
  if (arguments.operands().empty())
    throw InputError("grade needs a source file, an executable or a folder");
  const JudgeSettings settings = chosen_settings(arguments);
  const int jobs = chosen_jobs(arguments);
  RunResult result;
  result.command = "grade";
  result.conditions = settings.conditions;
  GradingPlan plan;
  plan.submissions =
      find_submissions(chosen_selection(arguments, settings), settings.languages, result.notes);
  with_jobs(jobs, [&] { plan.boards = chosen_boards(arguments, console, result.notes); });
  result.suite = suite_digest(plan.boards);
  Words paths;
  for (const Submission& submission : plan.submissions) paths.push_back(submission.path);
  result.shard = chosen_shard(arguments, digest_all(paths));
  std::erase_if(plan.submissions, [&](const Submission& one) {
    return result.shard && !result.shard->takes(one.path);
  });
  const std::optional<RunResult> baseline = chosen_baseline(arguments);
  if (baseline) add_old_counterexamples(*baseline, paths, arguments.has("floating"), plan);
  require_writable_reports(arguments);

  get_ready_to_run(settings);
  Builder builder(settings);
  const std::size_t total = plan.submissions.size();
  const auto progress = [&](std::size_t done, std::uint64_t boards) {
    if (!console.is_progress_due()) return;
    const double share = total == 1
                             ? static_cast<double>(boards) / static_cast<double>(plan.boards.size())
                             : static_cast<double>(done) / static_cast<double>(total);
    console.show_progress(
        fmt::format("{} of {} graded, {} run", done, total, counted(boards, "board")),
        std::min(share, 1.0));
  };
  with_jobs(jobs, [&] { grade_all(builder, plan, result, progress); });
  if (baseline) compare_with_baseline(result, *baseline, paths, is_on_disk);
  return deliver(result, arguments, console);
}

}  // namespace

Command grade_command() {
  return {
      .name = "grade",
      .operands = "PATH...",
      .summary = "grade submissions, and show the smallest failing board found",
      .description =
          "Builds and runs source files, executables or folders of them in a sandbox, with the "
          "settings of the former Baekjoon judge. Each failure comes with a shrunk board and, "
          "where the evidence allows, its reason.",
      .examples = {{"grade 11559.py", "find a counterexample to your solution"},
                   {"grade submissions/ --lenient --json class.json", "grade a class on its logic"},
                   {"grade . --include '*11559*'", "pick this problem's files from a repository"}},
      .options = concatenated(
          {{{"include", "GLOB", "only files whose path or name matches; may be repeated", {}, true},
            {"exclude", "GLOB", "not files whose path or name matches; may be repeated", {}, true}},
           boards_options(),
           {{"thorough", "", "use 50,000 boards in place of the usual 5,000"},
            {"lenient", "",
             "work around causes that are not logic, such as input.txt, and grade the logic"},
            {"sanitize", "", "add ASan and UBSan findings in C and C++ as notes"},
            {"runner", "auto|fresh", "fresh starts a process for every board (default: auto)",
             plain_choices({"auto", "fresh"})},
            baseline_option(),
            {"shard", "K/N", "grade only the Kth of N parts; 'report' merges them"}},
           judge_options(),
           report_options(),
           {jobs_option()}}),
      .run = run,
  };
}

}  // namespace puyo
