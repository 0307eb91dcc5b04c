#include "cli/partial_run.h"

#include <algorithm>
#include <set>

#include "base/text/ascii.h"
#include "base/text/utf8.h"
#include "base/text/wording.h"

namespace puyo {
namespace {

constexpr const char* kWholeRunOptions[]{"marks", "gradebook-out", "feedback", "matrix"};

Path partial_name(const Path& whole, const KindTest& is_own_kind) {
  if (is_stream(whole)) return whole;
  const std::string extension = whole.extension();
  const auto is_free = [&](const std::string& stem) {
    return may_replace(stem + extension, is_own_kind);
  };
  return first_free(Path(whole).replace_extension(".partial"), is_free) + extension;
}

// Without --json, the report to resume from is named after another output.
std::optional<Path> json_to_write(const Arguments& arguments) {
  if (const auto json = arguments.text("json")) return json;
  for (const char* option :
       {"marks", "gradebook-out", "feedback", "matrix", "html", "csv", "junit"}) {
    const Path file = without_trailing(arguments.text(option).value_or(""), "/");
    if (!file.empty() && !is_stream(file)) return Path(file).replace_extension(".json");
  }
  return std::nullopt;
}

}  // namespace

void write_partial_reports(const RunResult& result,
                           const std::function<std::string(const ReportFormat&)>& render,
                           const Arguments& arguments, Outputs& outputs, Console& console) {
  std::vector<std::string> unwritten;
  for (const std::string option : kWholeRunOptions) {
    if (arguments.has(option)) unwritten.push_back("--" + option);
  }
  if (!unwritten.empty())
    console.note("note: the run did not finish, so nothing was written for " + joined(unwritten));
  for (const ReportFormat& format : all_report_formats()) {
    const bool is_to_resume = format.name == "json" && result.command == "grade";
    const std::optional<Path> whole =
        is_to_resume ? json_to_write(arguments)
                     : std::optional<Path>(arguments.text(std::string(format.name)));
    if (!whole) continue;
    outputs.make([&, whole = *whole] {
      const Path file = partial_name(whole, format.is_own_kind);
      write_file(file, render(format));
      if (is_stream(file)) return;
      std::string note = "note: the partial report is in " + file.native();
      if (is_to_resume && !arguments.has("matrix"))
        note += "; to go on, run grade as before, with --resume " + file.native();
      console.note(printable(note));
    });
  }
}

void finish_resumed(RunResult& result, const RunResult& earlier, const RunResult& planned,
                    const Arguments& arguments, Console& console) {
  // The reports are to be those of a run that was never interrupted.
  const auto kept = std::ranges::find(result.notes, "unchanged", &Note::id);
  if (kept != result.notes.end()) {
    console.note("note: " + kept->text);
    if (!arguments.has("skip-unchanged")) result.notes.erase(kept);
  } else if (!result.partial && !earlier.submissions.empty()) {
    console.note("note: --resume kept nothing, so every submission was graded again");
  }
  // A second interruption must not lose what the first run reached.
  std::set<std::string> not_reached;
  for (const SubmissionResult& one : planned.submissions) not_reached.insert(one.path);
  for (const SubmissionResult& one : result.submissions) not_reached.erase(one.path);
  for (const SubmissionResult& old : earlier.submissions) {
    if (result.partial && not_reached.contains(old.path)) result.submissions.push_back(old);
  }
  for (SubmissionResult& one : result.submissions) one.forget_comparison();
}

}  // namespace puyo
