#include "cli/baseline_file.h"

#include <fcntl.h>
#include <sys/file.h>

#include <algorithm>

#include "base/os/descriptor.h"
#include "base/text/errors.h"
#include "base/text/utf8.h"
#include "report/formats/json.h"

namespace puyo {
namespace {

Path folder_of_baseline(const Arguments& arguments) {
  const Path path = std::filesystem::absolute(arguments.text("baseline").value_or(""));
  std::error_code error;
  const Path real = std::filesystem::canonical(path, error);
  return (error ? path : real).parent_path();
}

// A folder above the baseline from which its paths lead to files, if they do not from here.
std::optional<Path> other_home(const RunResult& baseline, const Arguments& arguments) {
  const auto is_home = [&](const Path& folder) {
    return std::ranges::any_of(baseline.submissions, [&](const SubmissionResult& old) {
      std::error_code ignored;
      return std::filesystem::exists(folder / old.path, ignored);
    });
  };
  if (is_home(".")) return std::nullopt;
  for (Path folder = folder_of_baseline(arguments); folder.has_relative_path();
       folder = folder.parent_path()) {
    if (is_home(folder)) return folder;
  }
  return std::nullopt;
}

}  // namespace

bool json_replaces_baseline(const Arguments& arguments) {
  std::error_code ignored;
  return std::filesystem::equivalent(arguments.text("json").value_or(""),
                                     arguments.text("baseline").value_or(""), ignored);
}

void require_sound_baseline_options(const Arguments& arguments) {
  const std::optional<std::string> path = arguments.text("baseline");
  if (arguments.has("skip-unchanged") && !path)
    throw InputError("--skip-unchanged needs the --baseline that holds the stored verdicts");
  if (!arguments.has("update-baseline")) return;
  if (!path) throw InputError("--update-baseline needs the --baseline to update");
  std::error_code ignored;
  if (!std::filesystem::is_regular_file(*path, ignored)) {
    throw InputError(printable("there is no file " + *path +
                               " to update; make the first baseline with grade --json " + *path));
  }
  if (json_replaces_baseline(arguments)) {
    throw InputError(
        "--json would write every failure into the baseline, which --update-baseline must not; "
        "give it a file name of its own");
  }
  require_writable_file(*path);
}

BaselineUpdate planned_update(const RunResult& baseline, const Pairing& pairing,
                              const Arguments& arguments, RunResult& result) {
  const bool is_asked = arguments.has("update-baseline");
  const auto note = [&](const std::string& text) {
    result.notes.push_back({"baseline-out-of-date", text});
  };
  const auto no_update = [&](const std::string& cause) {
    if (is_asked) note("the baseline was not updated, since " + cause);
    return BaselineUpdate{};
  };
  // From here, every file would seem to be renamed.
  if (const std::optional<Path> home = other_home(baseline, arguments))
    return no_update("its paths start at " + valid_utf8(home->native()) +
                     "; run the command there");
  // What passes only under other limits would be a regression in the next usual run.
  if (baseline.conditions != result.conditions)
    return no_update("it has other limits or options; to change them, make it anew with --json");
  BaselineUpdate update = improvements_in(result, pairing, arguments.has("allow-skipped"));
  if (!update.summary.empty() && !is_asked && !json_replaces_baseline(arguments))
    note("the baseline is out of date (" + update.summary + "); --update-baseline records that");
  return update;
}

void update_baseline_file(const BaselineUpdate& update, const RunResult& result,
                          const Arguments& arguments, Console& console) {
  if (update.entries.empty() && update.removed.empty()) return;
  const Path path = arguments.text("baseline").value_or("");
  // Shards may share the file, so it is read again, by one at a time.
  const Descriptor lock(::open(folder_of_baseline(arguments).c_str(), O_RDONLY | O_CLOEXEC));
  ::flock(lock.get(), LOCK_EX);
  write_file(path, run_json(updated_baseline(read_run_json(path), update, result)));
  if (!update.summary.empty())
    console.note(printable("note: recorded in " + path.native() + ": " + update.summary));
}

}  // namespace puyo
