#pragma once

#include <functional>
#include <map>
#include <memory>
#include <optional>
#include <string>
#include <vector>

#include "base/os/scratch_folder.h"
#include "judge/languages/toolchain.h"
#include "judge/sandbox/child.h"

namespace puyo {

struct BuildJob {
  std::map<std::string, std::string> files;  // by relative path
  std::vector<Words> commands;               // run in turn, in the files' folder
  Words readable = {};
  // The same job by a shortcut, asked for only when it has to be done. If that fails, it is done
  // the long way, so a shortcut never decides what compiles.
  std::function<std::optional<BuildJob>(const BuildJob&)> faster = nullptr;
};

struct Build {
  bool succeeded = false;
  Path folder;
  std::string output;  // the compilers' messages
};

// Builds are kept by a digest of their files, commands and tools. Each is made in a private folder
// and then renamed into place, so runs may share the cache. Failures are not kept.
class BuildCache {
 public:
  explicit BuildCache(bool confined);

  // Safe on any thread.
  Build build(const Toolchain& toolchain, const BuildJob& job) const;

  // Tells two jobs apart, as the cache does.
  std::string key_of(const Toolchain& toolchain, const BuildJob& job) const;
  // Whether this is the first time that the job is named here, by any run.
  bool is_first_mention(const Toolchain& toolchain, const BuildJob& job) const;

  // Runs one of a toolchain's tools as a compiler would be.
  Run run_tool(const Toolchain& toolchain, const Words& command, const Path& folder,
               const Words& readable) const;

  const Path& folder() const { return folder_; }
  bool is_kept() const { return !stand_in_; }

 private:
  void remove_unused() const;
  Build build_into(const Path& kept, const Toolchain& toolchain, const BuildJob& job) const;

  bool confined_;
  Path folder_;
  std::unique_ptr<ScratchFolder> stand_in_;  // if the user's cache cannot be written
};

}  // namespace puyo
