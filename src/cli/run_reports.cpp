#include "cli/run_reports.h"

#include "batch/grading_boards.h"
#include "cli/saved_boards.h"
#include "os/interrupt.h"
#include "report/json.h"
#include "report/run_text.h"

namespace puyo {
namespace {

void save_counterexamples(const RunResult& result, const Path& folder) {
  for (const SubmissionResult& submission : result.submissions) {
    if (submission.counterexample)
      save_counterexample(folder, submission.path, *submission.counterexample);
    for (const Counterexample& found : submission.further_findings)
      save_counterexample(folder, submission.path, found);
  }
}

ExitCode exit_code(const RunResult& result) {
  if (was_interrupted()) return ExitCode::interrupted;
  if (result.partial || result.count(Verdict::skipped) > 0) return ExitCode::machine;
  const auto blames_file = [](const Note& note) { return note.id == kWrongStatedAnswer; };
  const bool found = result.count_failures() > 0 ||
                     std::any_of(result.notes.begin(), result.notes.end(), blames_file);
  return found ? ExitCode::found : ExitCode::ok;
}

}  // namespace

std::vector<Option> report_options() {
  return {{"json", "FILE", "write the report as JSON"}, out_option()};
}

void require_writable_reports(const Arguments& arguments) {
  if (const auto path = arguments.text("json")) require_writable_file(*path);
  if (const auto folder = arguments.text("out")) require_writable_folder(*folder);
}

ExitCode deliver(const RunResult& result, const Arguments& arguments, Console& console) {
  console.print_report(run_text(result, console.style()));
  if (const auto path = arguments.text("json")) write_file(*path, run_json(result));
  if (const auto folder = arguments.text("out")) save_counterexamples(result, *folder);
  return exit_code(result);
}

}  // namespace puyo
