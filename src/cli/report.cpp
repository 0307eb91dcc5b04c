#include "base/text/errors.h"
#include "cli/run_reports.h"
#include "cli/shared_options.h"
#include "judge/submissions/students.h"
#include "report/formats/json.h"
#include "results/baseline.h"
#include "results/merging.h"

namespace puyo {
namespace {

ExitCode run_report(const Arguments& arguments, Console& console) {
  if (arguments.operands().empty())
    throw InputError("report needs the JSON reports of grade or fuzz");
  const Marking marking(arguments);
  std::vector<SavedResult> saved;
  for (const std::string& file : arguments.operands()) saved.push_back({file, read_run_json(file)});
  RunResult result = arguments.has("update") ? updated_results(saved) : merge_results(saved);
  // Release 1.0 stored neither.
  for (SubmissionResult& one : result.submissions) {
    const std::optional<Student> student = student_of(one.path);
    if (!student || !one.student || !one.student_id.empty() || one.is_group ||
        !one.student->starts_with(student->name))
      continue;
    one.student_id = student->id;
    one.late = student->late;
  }
  if (const auto baseline = chosen_baseline(arguments))
    compare_with_baseline(result, *baseline, pair_reports(*baseline, result));
  require_writable_reports(arguments, marking.prepare(result));
  return deliver(result, arguments, console, marking);
}

}  // namespace

Command report_command() {
  return {
      .name = "report",
      .operands = "JSON...",
      .summary = "merge saved reports, and render them",
      .description =
          "Reads reports that grade or fuzz wrote with --json. Shards must be all those of one "
          "run. Exit codes are as for grade, so give --allow-skipped again if the run had it.",
      .examples = {{"report class.json --html class.html --csv class.csv", "render a saved run"},
                   {"report shard-*.json --json all.json", "merge shards"},
                   {"report class.json late.json --update --marks marks.csv",
                    "fold in a late submission"}},
      .options = concatenated(
          {{hints_option(),
            locale_option(),
            baseline_option(),
            {"update", "", "a later report's entry replaces an earlier one's"},
            {"allow-empty", "", "changes nothing here; a script can pass on grade's options"},
            allow_skipped_option()},
           marking_options(),
           report_options()}),
      .run = run_report,
  };
}

}  // namespace puyo
