#pragma once

#include <functional>
#include <map>
#include <optional>
#include <string>
#include <vector>

#include "programs/languages/cache_folder.h"
#include "programs/languages/toolchain.h"
#include "programs/sandbox/child.h"
#include "programs/sandbox/machine_lock.h"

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

// Builds are kept by a digest of their files, commands and tools, and used only while they are
// whole and current. Each is made in a private folder and then renamed into place, so runs may
// share the cache. Failures are not kept.
class BuildCache {
 public:
  BuildCache(bool confined, MachineLock& machine_lock, bool is_kept = true)
      : confined_(confined), machine_lock_(machine_lock), folder_(is_kept) {}

  // Safe on any thread. Throws Shortage if the machine, and not the job, is why it fails.
  Build build(const Toolchain& toolchain, const BuildJob& job) const;

  // Tells two jobs apart, as the cache does.
  std::string key_of(const Toolchain& toolchain, const BuildJob& job) const;
  // Whether this is the first time that the job is named here, by any run.
  bool is_first_mention(const Toolchain& toolchain, const BuildJob& job) const;

  // Runs one of a toolchain's tools as a compiler would be.
  Run run_tool(const Toolchain& toolchain, const Words& command, const Path& folder,
               const Words& readable) const;

  const CacheFolder& folder() const { return folder_; }

 private:
  // Nothing if the disk is full.
  std::optional<Build> build_into(const Path& kept, const Toolchain& toolchain,
                                  const BuildJob& job) const;
  Build run_job(const Path& draft, const Toolchain& toolchain, const BuildJob& job) const;

  bool confined_;
  MachineLock& machine_lock_;
  mutable CacheFolder folder_;
};

}  // namespace puyo
