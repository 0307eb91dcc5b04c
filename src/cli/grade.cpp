#include <fmt/format.h>

#include <algorithm>
#include <map>
#include <memory>

#include "base/os/interrupt.h"
#include "base/text/errors.h"
#include "base/text/wording.h"
#include "cli/baseline_file.h"
#include "cli/judge_options.h"
#include "cli/matrix_file.h"
#include "cli/partial_run.h"
#include "cli/run_reports.h"
#include "cli/shared_options.h"
#include "diagnosis/explanation/explanation.h"
#include "judge/grading/grading.h"
#include "judge/grading/pairing.h"
#include "programs/languages/digest.h"
#include "report/formats/json.h"
#include "results/baseline.h"
#include "search/choosing/groups.h"

namespace puyo {
namespace {

void add_earlier_boards(const RunResult& baseline, const Matches& matches, const std::string& suite,
                        const Arguments& arguments, GradingPlan& plan) {
  const ColourSet colours = chosen_colours(arguments);
  const auto is_allowed = [&](const Board& board) {
    return colours.allows(board) && (arguments.has("floating") || is_settled(board));
  };
  const auto usable = [&](std::vector<Batch> batches) {
    std::erase_if(batches, [&](const Batch& one) { return !std::ranges::all_of(one, is_allowed); });
    return batches;
  };
  const auto failed_by = [&](const SubmissionResult& old) {
    std::vector<Batch> batches;
    for (const Counterexample& found : old.findings())
      batches.push_back(found.batch.empty() ? Batch{found.board} : found.batch);
    return usable(batches);
  };
  for (const auto& [path, old] : matches) {
    plan.earlier_at_path[path] = {
        failed_by(*old), usable(old->fixed_boards),
        old->records.contains(suite) ? old->records.at(suite).passed : BoardBits{}};
  }
  for (const SubmissionResult& old : baseline.submissions) {
    if (old.counterexample) plan.failed_with_source[old.source] = failed_by(old);
  }
}

// An entry is kept if its fingerprint still holds, and the file is still the same student's.
void offer_to_keep(const RunResult& stored, const RunResult& planned, GradingPlan& plan) {
  std::map<std::string, const SubmissionResult*> by_path;
  for (const SubmissionResult& old : stored.submissions) by_path[old.path] = &old;
  const auto owner = [](const SubmissionResult& one) {
    return std::tie(one.student, one.student_id, one.is_group);
  };
  for (const SubmissionResult& now : planned.submissions) {
    const auto old = by_path.find(now.path);
    if (old != by_path.end() && owner(*old->second) == owner(now))
      plan.stored[now.path] = old->second;
  }
}

// Who and what the result will hold, before there is any verdict.
RunResult planned_result(RunResult result, const GradingPlan& plan) {
  for (const Submission& submission : plan.submissions)
    result.submissions.push_back(result_for(submission));
  return result;
}

GradingProgress progress_of(const GradingPlan& plan, Console& console) {
  return [&](std::size_t done, std::uint64_t boards) {
    if (!console.is_progress_due()) return;
    const std::size_t total = plan.submissions.size();
    const double share =
        total == 1 ? static_cast<double>(boards) / static_cast<double>(plan.set.boards.size())
                   : static_cast<double>(done) / static_cast<double>(total);
    console.show_progress(
        fmt::format("{} of {} graded, {} run", done, total, counted(boards, "board")),
        std::min(share, 1.0));
  };
}

ExitCode run_grade(const Arguments& arguments, Console& console) {
  if (arguments.operands().empty() && !arguments.has("allow-empty"))
    throw InputError("grade needs a source file, an executable, a folder or an archive");
  require_sound_baseline_options(arguments);
  const JudgeSettings settings = chosen_settings(arguments);
  RunResult result;
  result.command = "grade";
  result.conditions = settings.conditions;
  GradingPlan plan;
  plan.explain = explain_verdict;
  const std::optional<RunResult> baseline = chosen_baseline(arguments);
  std::optional<RunResult> resumed;
  if (const auto file = arguments.text("resume")) resumed = read_run_json(*file);
  const Marking marking(arguments);
  Selection selection = chosen_selection(arguments, settings);
  selection.roster = marking.roster();
  plan.set = chosen_boards(arguments, console, result.notes);
  result.suite = suite_digest(plan.set.boards);
  if (marking.needs_scores() || arguments.has("matrix"))
    plan.groups = groups_for_marks(plan.set, arguments.all("boards"));

  get_ready_to_run(settings);
  Builder builder(settings);
  plan.submissions = find_submissions(builder, selection, result.notes);
  const bool carries = arguments.has("skip-unchanged") || arguments.has("update-baseline");
  std::vector<SubmissionResult> carried;
  Pairing pairing;
  if (baseline) {
    if (carries) carried = entries_to_carry(builder, *baseline, selection, plan.submissions);
    add_unrecognised(*baseline, selection, carried, carries, plan.submissions);
    pairing = pair_with_files(builder, *baseline, selection, plan.submissions, carried, carries);
    add_earlier_boards(*baseline, pairing.matches, result.suite, arguments, plan);
  }
  Words paths;
  for (const Submission& submission : plan.submissions) paths.push_back(submission.path);
  for (const SubmissionResult& old : carried) paths.push_back(old.path);
  if (paths.empty() && !arguments.has("allow-empty"))
    refuse_for_no_submission(selection, result.notes);
  result.shard = chosen_shard(arguments, digest_all(paths));
  const auto is_elsewhere = [&](const auto& one) {
    return result.shard && !result.shard->takes(one.path);
  };
  std::erase_if(plan.submissions, is_elsewhere);
  std::erase_if(carried, is_elsewhere);
  const RunResult planned = planned_result(result, plan);
  RunResult whole_class = planned;
  add_carried(whole_class, carried);
  require_writable_reports(arguments, marking.prepare(whole_class));
  if (baseline && arguments.has("skip-unchanged")) offer_to_keep(*baseline, planned, plan);
  if (resumed) offer_to_keep(*resumed, planned, plan);

  std::unique_ptr<MatrixFile> matrix;
  if (arguments.has("matrix")) {
    plan.stored.clear();  // a report holds no rows of a matrix
    matrix = std::make_unique<MatrixFile>(plan.set);
    plan.on_rows = std::bind_front(&MatrixFile::add, matrix.get());
  }
  grade_all(builder, plan, result, progress_of(plan, console));
  if (resumed) finish_resumed(result, *resumed, planned, arguments, console);
  const std::size_t graded = result.submissions.size();
  add_carried(result, carried);
  BaselineUpdate update;
  if (baseline) {
    compare_with_baseline(result, *baseline, pairing);
    update = planned_update(*baseline, pairing, arguments, result);
  }
  return deliver(result, arguments, console, marking, [&](Outputs& outputs) {
    if (result.partial) return;
    if (arguments.has("update-baseline") && !was_interrupted())
      outputs.make([&] { update_baseline_file(update, result, arguments, console); });
    outputs.make_if_given("matrix", [&](const Path& file) {
      matrix->write(file, std::span(result.submissions).first(graded));
    });
  });
}

}  // namespace

Command grade_command() {
  return {
      .name = "grade",
      .operands = "PATH...",
      .summary = "grade submissions, and show the smallest failing board found",
      .description =
          "Builds and runs source files, executables, or folders and archives of them in a "
          "sandbox, with the settings of the former Baekjoon judge. Each failure comes with a "
          "shrunk board and, where the evidence allows, its reason. A PATH may also be a Markdown "
          "post, a notebook, or - for a source on standard input.",
      .examples = {{"grade 11559.py", "find a counterexample to your solution"},
                   {"grade class.zip --lenient --marks marks.csv --feedback pages/",
                    "mark a class on its logic"},
                   {"grade . --include '*11559*'", "pick this problem's files from a repository"}},
      .options = concatenated(
          {{repeatable({"include", "GLOB", "only files whose path or name matches"}),
            repeatable({"exclude", "GLOB", "not files whose path or name matches"})},
           boards_options(),
           {colours_option(),
            {"thorough", "", "use 50,000 boards in place of the usual 5,000"},
            lenient_option(),
            {"sanitize", "", "add ASan and UBSan findings in C and C++ as notes"},
            {"runner", "auto|fresh", "fresh starts a process for every board (default: auto)",
             plain_choices({"auto", "fresh"})},
            baseline_option(),
            {"skip-unchanged", "", "keep the baseline's verdict on what has not changed"},
            {"update-baseline", "",
             "write fixes and renames into the baseline, and never a regression"},
            {"resume", "FILE", "go on from the partial report that an interrupted run left"},
            {"shard", "K/N", "grade only the Kth of N parts; 'report' merges them"}},
           judge_options(),
           {{"students", "LAYOUT",
             "how names tell whose work it is: moodle, moodle-groups, canvas, blackboard, folders, "
             "files, or a regular expression with the groups name and id (default: found from the "
             "names)"},
            {"allow-empty", "",
             "pass over deleted files and other files, and succeed if none is left"},
            allow_skipped_option()},
           marking_options(),
           {{"matrix", "FILE", "write CSV with a row for each submission and board"}},
           report_options(),
           {jobs_option()}}),
      .run = run_grade,
  };
}

}  // namespace puyo
