#include "cli/run_reports.h"

#include <fcntl.h>

#include <algorithm>
#include <charconv>
#include <map>

#include "base/os/descriptor.h"
#include "base/os/environment.h"
#include "base/os/interrupt.h"
#include "base/text/errors.h"
#include "base/text/utf8.h"
#include "base/text/wording.h"
#include "cli/saved_boards.h"
#include "programs/languages/languages.h"
#include "report/formats/formats.h"
#include "report/formats/github.h"
#include "report/formats/json.h"
#include "report/terminal/check_text.h"
#include "report/terminal/run_text.h"

namespace puyo {
namespace {

namespace fs = std::filesystem;

// As in `grade --csv *.c`, where the option was taken for a switch.
void refuse_to_overwrite_input(const std::string& option, const Path& target,
                               const Arguments& arguments) {
  if (target == "-")
    throw InputError("--" + option + " needs a file; standard output has the text report");
  const std::string extension = extension_of(target);
  bool is_input = extension == ".in" || extension == ".ans" ||
                  language_of(extension, built_in_languages()) != nullptr;
  for (const auto& inputs : {arguments.operands(), arguments.all("boards"), arguments.all("expect"),
                             arguments.all("config")}) {
    std::error_code ignored;
    for (const std::string& input : inputs)
      is_input = is_input || fs::equivalent(input, target, ignored);
  }
  if (is_input)
    throw InputError("--" + option + " would write its report over " + printable(target.native()) +
                     "; give it a file name of its own");
}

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
void do_all(const std::vector<std::function<void()>>& outputs) {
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

template <class Result, class Render>
void add_files(const Result& result, Render ReportFormat::* render, const Arguments& arguments,
               std::vector<std::function<void()>>& outputs) {
  for (const ReportFormat& format : all_report_formats()) {
    if (const auto path = arguments.text(std::string(format.name))) {
      outputs.emplace_back(
          [&result, text_of = format.*render, path = *path] { write_file(path, text_of(result)); });
    }
  }
  if (const auto folder = arguments.text("out"))
    outputs.emplace_back([&, folder = *folder] { save_findings(folder, result); });
}

void write_marks(const Path& file, const RunResult& result, Console& console) {
  write_file(file, marks_csv(result));
  const std::size_t unscored = std::ranges::count_if(
      marks_of(result), [](const Mark& mark) { return !score_of(*mark.best); });
  const std::size_t empty_handed = std::ranges::count_if(
      marks_of(result), [](const Mark& mark) { return mark.best->language.empty(); });
  if (empty_handed > 0)
    console.note("note: " + counted(empty_handed, "student") +
                 " got 0 with no file that could be graded; look at the SKIPPED rows");
  if (unscored > 0) {
    console.note("note: the score is empty in " + counted(unscored, "row") +
                 ": this machine could not grade the file, or it failed in a run without --marks");
  }
}

ExitCode exit_code(const RunResult& result, const Arguments& arguments) {
  if (was_interrupted()) return ExitCode::interrupted;
  if (result.partial || (result.count(Verdict::skipped) > 0 && !arguments.has("allow-skipped")))
    return ExitCode::machine;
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
  return {
      {"allow-empty", "", "pass over deleted files and other files, and succeed if none is left"},
      {"allow-skipped", "", "a submission that cannot be graded does not change the exit code"},
      {"marks", "FILE", "write CSV with each student's score, from 0 to 100"},
      {"feedback", "DIR", "write a page there for each student"}};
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
  const std::optional<std::string> text = arguments.text("shard");
  if (!text) return std::nullopt;
  Shard shard{0, 0, selection};
  const char* end = text->data() + text->size();
  const char* slash = std::from_chars(text->data(), end, shard.index).ptr;
  const bool is_fraction = *slash == '/' && std::from_chars(slash + 1, end, shard.count).ptr == end;
  if (!is_fraction || shard.index < 1 || shard.index > shard.count || shard.count > Shard::kMost) {
    throw InputError("--shard takes K/N with K from 1 to N, and N up to " +
                     with_commas(Shard::kMost) + ", not '" + printable(*text) + "'");
  }
  return shard;
}

void require_writable_reports(const Arguments& arguments) {
  for (const char* name : {"out", "feedback"}) {
    if (const auto folder = arguments.text(name)) require_writable_folder(*folder);
  }
  std::vector<std::string> names = names_of(all_report_formats());
  names.insert(names.end(), {"marks", "matrix"});
  std::map<Path, std::string> formats_by_path;
  for (const std::string& name : names) {
    const std::optional<std::string> path = arguments.text(name);
    if (!path) continue;
    refuse_to_overwrite_input(name, *path, arguments);
    require_writable_file(*path);
    const auto [other, is_new] =
        formats_by_path.emplace(fs::absolute(*path).lexically_normal(), name);
    if (!is_new && *path != "/dev/null")
      throw InputError("--" + other->second + " and --" + name + " name the same file");
  }
}

ExitCode deliver(const RunResult& result, const Arguments& arguments, Console& console,
                 const std::function<void()>& write_more) {
  std::vector<std::function<void()>> outputs{
      [&] { console.print_report(run_text(result, console.style())); }};
  add_files(result, &ReportFormat::of_run, arguments, outputs);
  if (const auto file = arguments.text("marks"))
    outputs.emplace_back([&, file = *file] { write_marks(file, result, console); });
  if (const auto folder = arguments.text("feedback"))
    outputs.emplace_back([&, folder = *folder] { save_feedback(folder, result); });
  outputs.push_back(write_more);
  // A shard's findings are annotated when the shards are merged.
  if (console.is_on_github() && !result.shard) {
    outputs.emplace_back([&] {
      append_job_summary(job_summary(result), console);
      console.print_verbatim(run_annotations(result, folder_in_repository()));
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
  std::vector<std::function<void()>> outputs{
      [&] { console.print_report(check_text(result, console.style())); }};
  add_files(result, &ReportFormat::of_check, arguments, outputs);
  if (console.is_on_github()) {
    outputs.emplace_back(
        [&] { console.print_verbatim(check_annotations(result, folder_in_repository())); });
  }
  do_all(outputs);
  return result.found_something() ? ExitCode::found : ExitCode::ok;
}

}  // namespace puyo
