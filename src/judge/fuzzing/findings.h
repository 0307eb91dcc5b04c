#pragma once

#include <mutex>
#include <optional>
#include <set>
#include <span>
#include <string>
#include <vector>

#include "judge/languages/program.h"
#include "judge/trial/trial.h"

namespace puyo {

// Turns suspicions into findings: confirmed by a fresh process, shrunk, and one for each distinct
// failure. Safe on any thread.
class Findings {
 public:
  Findings(Builder& builder, Program program) : builder_(builder), program_(std::move(program)) {}

  // Runs these boards as `grade` would, and keeps them as evidence. Returns how many were tried.
  std::size_t try_boards(std::span<const Board> boards, Temperature temperature);

  // Each says whether the suspicion was borne out.
  bool confirm_failure(std::span<const Board> batch);
  bool confirm_memory_error(std::span<const Board> batch, const Attempt& with_clang);

  bool has_failure() const;  // memory errors aside
  // Failures first, then memory errors.
  std::vector<Counterexample> all() const;
  Evidence evidence() const;

 private:
  bool is_new(std::set<std::string>& known, const std::string& signature);
  void keep(const Trial& trial);

  Builder& builder_;
  Program program_;
  mutable std::mutex mutex_;
  std::set<std::string> signatures_;
  std::set<std::string> memory_lines_;
  std::vector<Counterexample> failures_;
  std::vector<Counterexample> memory_errors_;
  Evidence evidence_;
};

}  // namespace puyo
