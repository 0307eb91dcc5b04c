#pragma once

#include <mutex>
#include <shared_mutex>
#include <string>
#include <vector>

#include "judge/languages/build_cache.h"
#include "judge/languages/memo.h"
#include "results/run_result.h"

namespace puyo {

struct JudgeSettings {
  std::vector<Language> languages;
  Conditions conditions;
  bool confined = true;
  bool warm = true;
  bool sanitize = false;
};

// What all the submissions of a run share. Safe on any thread.
class Builder {
 public:
  explicit Builder(JudgeSettings settings)
      : settings_(std::move(settings)), cache_(settings_.confined) {}

  const JudgeSettings& settings() const { return settings_; }
  const BuildCache& cache() const { return cache_; }

  const Toolchain& toolchain(const std::string& language);
  // Makes one more row known by its name.
  const Toolchain& add_language(const Language& language);
  Memo<std::string>& toolchain_problems() { return problems_; }

  // Every run of a submission holds one of these, so that a borderline one can have no rival.
  std::shared_lock<std::shared_mutex> run_in_company();
  std::unique_lock<std::shared_mutex> run_alone();

 private:
  JudgeSettings settings_;
  BuildCache cache_;
  Memo<Toolchain> toolchains_;
  Memo<std::string> problems_;
  std::mutex turnstile_;  // without it, a stream of readers would starve the writer
  std::shared_mutex machine_;
};

}  // namespace puyo
