#include "judge/grading/git.h"

#include "base/os/environment.h"
#include "base/text/wording.h"
#include "programs/languages/toolchain.h"
#include "programs/sandbox/child.h"

namespace puyo {

// In the sandbox, since a repository's settings can name programs, and it may be a student's.
std::string Git::run(const Path& where, const Words& arguments) const {
  const std::optional<Path> git = find_on_path("git");
  if (!git) return "";
  Policy policy;
  policy.command = {*git, "-C", where, "--literal-pathspecs", "-c", "core.fsmonitor=false"};
  policy.command.insert(policy.command.end(), arguments.begin(), arguments.end());
  policy.environment = {"HOME=" + environment_value("HOME")};
  policy.folder = scratch_.path() / "work";
  policy.readable = {"/"};
  policy.confined = confined_;
  std::filesystem::create_directories(policy.folder);
  // Room for a long history, and an end to a repository that makes git hang.
  constexpr Limits kLimits{.seconds = 60, .megabytes = 2048, .output_bytes = 64 << 20};
  return Child(policy).run("", kLimits).output;
}

Git::Removals Git::removals(const Words& paths) const {
  Removals found;
  const auto ask = [&](Words command, const Words& only, bool is_recorded) {
    command.insert(command.end(), {"--raw", "-z", "--no-abbrev", "--find-renames", "--relative",
                                   "--diff-filter=DR", "--"});
    command.insert(command.end(), only.begin(), only.end());
    // ":MODE MODE VERSION VERSION D" and the path, or "... R087" and two paths.
    const Words fields = split(run(std::filesystem::current_path(), command), '\0');
    for (std::size_t at = 0; at + 1 < fields.size(); ++at) {
      const Words words = split(fields[at], ' ');
      if (words.size() != 5) continue;
      Removal removal{words[2], "", is_recorded};
      const std::string& path = fields[++at];
      if (words[4] != "D" && at + 1 < fields.size()) removal.new_path = fields[++at];
      found.emplace(path, removal);
    }
  };
  if (paths.empty()) return found;
  // The latest comes first, and stays.
  ask({"diff-index", "--cached", "HEAD"}, {}, true);
  ask({"diff-files"}, paths, false);
  ask({"log", "--format=", "--full-diff", "--no-show-signature", "--no-follow"}, paths, true);
  return found;
}

std::string Git::contents(const std::string& version) const {
  return run(std::filesystem::current_path(), {"cat-file", "blob", version});
}

Git::ByPath Git::renames(const ByPath& went, const ByPath& came) const {
  ByPath path_of_copy;
  for (const auto& [side, files] : {std::pair("went", &went), std::pair("came", &came)}) {
    for (const auto& [path, bytes] : *files) {
      // Git prefers a file of the same name.
      const Path copy = Path(side) / std::to_string(path_of_copy.size()) / Path(path).filename();
      std::filesystem::create_directories(scratch_.path() / copy.parent_path());
      write_file(scratch_.path() / copy, bytes);
      path_of_copy[copy] = path;
    }
  }
  // "R087", then the two paths.
  const Words fields =
      split(run(scratch_.path(), {"diff", "--no-index", "--find-renames", "-z", "--name-status",
                                  "--diff-filter=R", "went", "came"}),
            '\0');
  ByPath old_paths;
  for (std::size_t at = 0; at + 2 < fields.size(); at += 3)
    old_paths[path_of_copy[fields[at + 2]]] = path_of_copy[fields[at + 1]];
  return old_paths;
}

}  // namespace puyo
