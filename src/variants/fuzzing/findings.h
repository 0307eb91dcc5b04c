#pragma once

#include <mutex>
#include <set>
#include <span>
#include <vector>

#include "judge/trial/trial.h"
#include "programs/languages/program.h"

namespace puyo {

// Turns suspicions into findings: confirmed by a fresh process, shrunk, and one for each distinct
// failure. Safe on any thread.
class Findings {
 public:
  explicit Findings(Builder& builder) : builder_(builder) {}

  // The trial of the seed boards. Its runners confirm all that follows.
  void begin_with(const Trial& trial);
  // Keeps its boards as evidence.
  void add(const Trial& trial);

  // Each says whether the suspicion was borne out.
  bool confirm_failure(std::span<const Board> batch);
  bool confirm_memory_error(std::span<const Board> batch, const Attempt& attempt);

  bool has_failure() const;  // memory errors aside
  bool has_any() const;
  // All the trials as one, without counts. Its findings are the failures, then the memory errors.
  Trial all() const;

 private:
  Builder& builder_;
  Runners runners_;
  mutable std::mutex mutex_;
  std::vector<Counterexample> suspected_;
  std::set<SourcePlace> memory_lines_;  // one slip is often reported by both sanitizers
  std::vector<Counterexample> memory_errors_;
  Trial sum_;
};

}  // namespace puyo
