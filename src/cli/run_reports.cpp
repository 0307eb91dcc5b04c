#include "cli/run_reports.h"

#include <fcntl.h>

#include <algorithm>

#include "base/os/descriptor.h"
#include "base/os/environment.h"
#include "base/os/interrupt.h"
#include "base/text/errors.h"
#include "base/text/wording.h"
#include "cli/partial_run.h"
#include "cli/saved_boards.h"
#include "cli/student_options.h"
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

// A long run's result is not lost to one output that fails: the others are still made.
void do_all(const std::vector<Writer>& outputs) {
  std::vector<std::string> failures;
  for (const auto& output : outputs) {
    try {
      output();
    } catch (const MachineError& error) {
      failures.emplace_back(error.what());
    }
  }
  if (!failures.empty()) throw MachineError(joined(failures, "\n"));
}

std::vector<Writer> report_writers(const Arguments& arguments,
                                   const std::function<std::string(const ReportFormat&)>& render) {
  std::vector<Writer> writers;
  for (const ReportFormat& format : all_report_formats()) {
    if (const auto path = arguments.text(std::string(format.name)))
      writers.emplace_back([=, path = *path] { write_file(path, render(format)); });
  }
  return writers;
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

std::vector<Option> class_options() {
  return concatenated(
      {{{"allow-empty", "", "pass over deleted files and other files, and succeed if none is left"},
        {"allow-skipped", "", "a submission that cannot be graded does not change the exit code"}},
       marking_options()});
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
                 const Marking& marking, const Writer& write_more) {
  const std::vector<Mark> marks = marking.marks(result);
  std::vector<Writer> outputs{[&] {
    const UseLocale locale(chosen_locale(arguments));
    console.print_report(run_text(within_hints(result, chosen_hints(arguments)), console.style()));
  }};
  const auto add = [&](const std::vector<Writer>& more) {
    outputs.insert(outputs.end(), more.begin(), more.end());
  };
  if (result.partial) {
    add(partial_writers(result, marks, arguments, console));
  } else {
    add(report_writers(arguments, [&](const ReportFormat& format) {
      const UseLocale locale(format.name == "html" ? chosen_locale(arguments) : Locale::en);
      return format.of_run(result, marks);
    }));
    add(marking.writers(marks, console));
    add({write_more});
  }
  if (const auto folder = arguments.text("out"))
    outputs.emplace_back([&, folder = *folder] { save_findings(folder, result); });
  // A shard's findings are annotated when the shards are merged.
  if (console.is_on_github() && !result.shard) {
    outputs.emplace_back([&] {
      const RunResult told = within_hints(result, chosen_hints(arguments));
      append_job_summary(job_summary(told), console);
      console.print_verbatim(run_annotations(told, folder_in_repository()));
    });
  }
  do_all(outputs);
  const ExitCode code = exit_code(result, arguments);
  std::error_code ignored;
  if (code == ExitCode::found && fs::equivalent(arguments.text("json").value_or(""),
                                                arguments.text("baseline").value_or(""), ignored))
    console.note(
        "note: --json has replaced the baseline, so the next run will accept these failures");
  return code;
}

ExitCode deliver(const CheckResult& result, const Arguments& arguments, Console& console) {
  std::vector<Writer> outputs = report_writers(
      arguments, [&](const ReportFormat& format) { return format.of_check(result); });
  outputs.insert(outputs.begin(),
                 [&] { console.print_report(check_text(result, console.style())); });
  if (const auto folder = arguments.text("out"))
    outputs.emplace_back([&, folder = *folder] { save_findings(folder, result); });
  if (console.is_on_github()) {
    outputs.emplace_back(
        [&] { console.print_verbatim(check_annotations(result, folder_in_repository())); });
  }
  do_all(outputs);
  return result.found_something() ? ExitCode::found : ExitCode::ok;
}

}  // namespace puyo
