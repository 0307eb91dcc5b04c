#pragma once

#include <optional>
#include <string>
#include <vector>

#include "programs/languages/build_cache.h"
#include "programs/languages/memo.h"
#include "programs/sandbox/machine_lock.h"
#include "results/run_result.h"

namespace puyo {

struct JudgeSettings {
  std::vector<Language> languages;
  Conditions conditions;
  bool confined = true;
  bool keeps_builds = true;  // of submissions, after the run
  bool warm = true;
  bool sanitize = false;
  bool watch = true;
  bool repair = false;
  double search_seconds = 60;  // at most, for the edits of one submission
};

// This machine's toolchains and build cache, for one run. Safe on any thread.
class Builder {
 public:
  // `lock_file` is for a MachineLock that other processes share.
  explicit Builder(JudgeSettings settings, Descriptor lock_file = {})
      : settings_(std::move(settings)),
        machine_lock_(std::move(lock_file)),
        cache_(settings_.confined, machine_lock_) {
    if (!settings_.keeps_builds) passing_cache_.emplace(settings_.confined, machine_lock_, false);
  }

  const JudgeSettings& settings() const { return settings_; }
  const BuildCache& cache() const { return passing_cache_ ? *passing_cache_ : cache_; }
  // Only for builds that hold nothing of a submission.
  const BuildCache& shared_cache() const { return cache_; }

  const Toolchain& toolchain(const std::string& language);
  // Makes one more row known by its name.
  const Toolchain& add_language(const Language& language);
  // For what many submissions share: the others wait for the first, and a failure is remembered.
  const Build& build_once(const BuildCache& cache, const Toolchain& toolchain,
                          const BuildJob& job) {
    return shared_builds_.get(cache.key_of(toolchain, job),
                              [&] { return cache.build(toolchain, job); });
  }
  Memo<std::string>& toolchain_problems() { return problems_; }
  MachineLock& machine_lock() { return machine_lock_; }  // for the programs that it builds

 private:
  JudgeSettings settings_;
  MachineLock machine_lock_;
  BuildCache cache_;
  std::optional<BuildCache> passing_cache_;
  Memo<Toolchain> toolchains_;
  Memo<Build> shared_builds_;
  Memo<std::string> problems_;
};

}  // namespace puyo
