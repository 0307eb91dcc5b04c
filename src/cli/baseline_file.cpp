#include "cli/baseline_file.h"

#include <fcntl.h>
#include <sys/file.h>

#include "base/os/descriptor.h"
#include "base/text/errors.h"
#include "base/text/utf8.h"
#include "report/formats/json.h"

namespace puyo {
namespace {

bool json_replaces_baseline(const Arguments& arguments) {
  std::error_code ignored;
  return std::filesystem::equivalent(arguments.text("json").value_or(""),
                                     arguments.text("baseline").value_or(""), ignored);
}

}  // namespace

void require_sound_baseline_options(const Arguments& arguments) {
  const std::optional<std::string> path = arguments.text("baseline");
  if (arguments.has("skip-unchanged") && !path)
    throw InputError("--skip-unchanged needs the --baseline that holds the stored verdicts");
  if (!arguments.has("update-baseline")) return;
  if (!path) throw InputError("--update-baseline needs the --baseline to update");
  std::error_code ignored;
  if (!std::filesystem::is_regular_file(*path, ignored)) {
    throw InputError(printable("there is no file " + *path +
                               " to update; make the first baseline " + "with grade --json " +
                               *path));
  }
  if (json_replaces_baseline(arguments)) {
    throw InputError(
        "--json would write every failure into the baseline, which --update-baseline must not; "
        "give it a file name of its own");
  }
  require_writable_file(*path);
}

void note_if_out_of_date(const BaselineUpdate& update, const Arguments& arguments,
                         RunResult& result) {
  if (update.summary.empty() || arguments.has("update-baseline") ||
      json_replaces_baseline(arguments))
    return;
  result.notes.push_back({"baseline-out-of-date", "the baseline is out of date (" + update.summary +
                                                      "); --update-baseline records that"});
}

void update_baseline_file(const BaselineUpdate& update, const RunResult& result,
                          const Arguments& arguments, Console& console) {
  if (update.entries.empty() && update.removed.empty()) return;
  const Path path = arguments.text("baseline").value_or("");
  // Shards may share the file, so it is read again, by one at a time.
  const Path folder =
      std::filesystem::weakly_canonical(std::filesystem::absolute(path)).parent_path();
  const Descriptor lock(::open(folder.c_str(), O_RDONLY | O_CLOEXEC));
  ::flock(lock.get(), LOCK_EX);
  write_file(path, run_json(updated_baseline(read_run_json(path), update, result)));
  if (!update.summary.empty())
    console.note(printable("note: recorded in " + path.native() + ": " + update.summary));
}

}  // namespace puyo
