#pragma once

#include <atomic>
#include <chrono>
#include <cstdint>
#include <memory>

#include "base/os/scratch_folder.h"

namespace puyo {

// Where builds are kept, and how many. Safe on any thread, and beside other runs.
class CacheFolder {
 public:
  // The user's cache, or a scratch folder if builds are not to be kept, or programs cannot be
  // written or run there. Throws MachineError if that will not do either.
  explicit CacheFolder(bool is_kept);

  const Path& path() const { return path_; }
  // Why builds last only for this run; empty if they are kept.
  const std::string& problem() const { return problem_; }

  // Now and then, removes the builds that are unused for two weeks, or longest past the size limit.
  void count_new_build(std::uint64_t bytes);
  // For a full disk: removes every build that is unlikely to be in use.
  void make_room() const;
  // Nobody finds it half removed.
  void remove(const Path& build) const;

 private:
  void shrink_to(std::uint64_t bytes, std::chrono::seconds spared) const;

  Path path_;
  std::string problem_;
  std::unique_ptr<ScratchFolder> stand_in_;
  std::uint64_t limit_bytes_ = 0;
  std::atomic<std::int64_t> bytes_until_trim_ = 0;
};

}  // namespace puyo
