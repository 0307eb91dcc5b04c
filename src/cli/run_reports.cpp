#include "cli/run_reports.h"

#include <fcntl.h>

#include <algorithm>

#include "base/os/descriptor.h"
#include "base/os/environment.h"
#include "base/os/interrupt.h"
#include "cli/baseline_file.h"
#include "cli/partial_run.h"
#include "cli/saved_boards.h"
#include "cli/shared_options.h"
#include "report/formats/formats.h"
#include "report/formats/github.h"
#include "report/formats/json.h"
#include "report/terminal/check_text.h"
#include "report/terminal/run_text.h"

namespace puyo {
namespace {

namespace fs = std::filesystem;

// An annotation's path starts at the repository's root.
std::string folder_in_repository() {
  std::error_code ignored;
  const std::string folder = fs::relative(".", environment_value("GITHUB_WORKSPACE"), ignored);
  return folder.empty() || folder == "." || folder.starts_with("..") ? "" : folder + '/';
}

void append_job_summary(const std::string& markdown, Console& console) {
  const std::string path = environment_value("GITHUB_STEP_SUMMARY");
  if (path.empty()) return;
  const Descriptor file(::open(path.c_str(), O_WRONLY | O_APPEND | O_CREAT | O_CLOEXEC, 0666));
  if (!file || !write_all(file.get(), markdown))
    console.note("note: no job summary: " + system_error_text(path));
}

void write_reports(const std::function<std::string(const ReportFormat&)>& render,
                   Outputs& outputs) {
  for (const ReportFormat& format : all_report_formats()) {
    outputs.make_if_given(std::string(format.name),
                          [&](const Path& file) { write_file(file, render(format)); });
  }
}

ExitCode exit_code(const RunResult& result, const Arguments& arguments) {
  if (was_interrupted()) return ExitCode::interrupted;
  const bool has_skipped =
      std::ranges::any_of(result.submissions, &SubmissionResult::is_newly_skipped);
  if (result.partial || (has_skipped && !arguments.has("allow-skipped"))) return ExitCode::machine;
  const auto is_undecided = [](const SubmissionResult& one) {
    return one.proof && one.proof->result == Proof::Result::undecided;
  };
  if (std::ranges::any_of(result.submissions, is_undecided)) return ExitCode::machine;
  const auto blames_file = [](const Note& note) { return note.is("wrong-stated-answer"); };
  const bool found = std::ranges::any_of(result.submissions, &SubmissionResult::fails_the_run) ||
                     (!result.gone && std::ranges::any_of(result.notes, blames_file));
  return found ? ExitCode::found : ExitCode::ok;
}

}  // namespace

std::vector<Option> report_options(bool for_check) {
  std::vector<Option> options;
  for (const ReportFormat& format : all_report_formats()) {
    if (for_check && format.of_check == nullptr) continue;
    options.push_back(
        {std::string(format.name), "FILE", "write the report as " + std::string(format.summary)});
  }
  options.push_back(out_option());
  return options;
}

Option json_option() { return {"json", "FILE", "write the report as JSON"}; }

Option allow_skipped_option() {
  return {"allow-skipped", "", "a submission that cannot be graded does not change the exit code"};
}

Option baseline_option() {
  return {"baseline", "FILE",
          "an earlier JSON report; only a regression or a new failure then fails the run"};
}

std::optional<RunResult> chosen_baseline(const Arguments& arguments) {
  const std::optional<std::string> path = arguments.text("baseline");
  return path ? std::optional(read_run_json(*path)) : std::nullopt;
}

std::optional<Shard> chosen_shard(const Arguments& arguments, const std::string& selection) {
  const auto fraction = arguments.fraction("shard", Shard::kMost);
  if (!fraction) return std::nullopt;
  return Shard{(*fraction)[0], (*fraction)[1], selection};
}

void require_writable_reports(const Arguments& arguments, std::vector<OutputFile> more) {
  // A bad value of these two would otherwise show only after the work.
  chosen_hints(arguments);
  chosen_locale(arguments);
  if (const auto folder = arguments.text("out")) require_writable_folder(*folder);
  for (const ReportFormat& format : all_report_formats()) {
    const std::string option(format.name);
    if (const auto path = arguments.text(option))
      more.push_back({option, *path, format.is_own_kind});
  }
  if (const auto path = arguments.text("matrix")) more.push_back({"matrix", *path, is_matrix_file});
  require_safe_outputs(more, arguments);
}

ExitCode deliver(const RunResult& result, const Arguments& arguments, Console& console,
                 const Marking& marking, const std::function<void(Outputs&)>& write_more) {
  const std::vector<Mark> marks = marking.marks(result);
  const auto render = [&](const ReportFormat& format) {
    const UseLocale locale(format.name == "html" ? chosen_locale(arguments) : Locale::en);
    return format.of_run(result, marks);
  };
  Outputs outputs(arguments);
  outputs.make([&] {
    const UseLocale locale(chosen_locale(arguments));
    console.print_report(run_text(within_hints(result, chosen_hints(arguments)), console.style()));
  });
  if (result.partial) {
    write_partial_reports(result, render, arguments, outputs, console);
  } else {
    write_reports(render, outputs);
    marking.write(marks, outputs, console);
  }
  if (write_more) write_more(outputs);
  outputs.make_if_given("out", [&](const Path& folder) { save_findings(folder, result); });
  // A shard's findings are annotated when the shards are merged.
  if (console.is_on_github() && !result.shard) {
    const RunResult told = within_hints(result, chosen_hints(arguments));
    append_job_summary(job_summary(told), console);
    outputs.make([&] { console.print_verbatim(run_annotations(told, folder_in_repository())); });
  }
  outputs.finish();
  const ExitCode code = exit_code(result, arguments);
  if (code == ExitCode::found && json_replaces_baseline(arguments))
    console.note(
        "note: --json has replaced the baseline, so the next run will accept these failures");
  return code;
}

ExitCode deliver(const CheckResult& result, const Arguments& arguments, Console& console) {
  Outputs outputs(arguments);
  outputs.make([&] { console.print_report(check_text(result, console.style())); });
  write_reports([&](const ReportFormat& format) { return format.of_check(result); }, outputs);
  outputs.make_if_given("out", [&](const Path& folder) { save_findings(folder, result); });
  if (console.is_on_github())
    outputs.make(
        [&] { console.print_verbatim(check_annotations(result, folder_in_repository())); });
  outputs.finish();
  return result.found_something() ? ExitCode::found : ExitCode::ok;
}

}  // namespace puyo
