#pragma once

#include "diagnosis/watch/following.h"
#include "programs/languages/program.h"

namespace puyo {

// For a whole program that was built. Nothing if its language has no watcher, or it does not build
// under one.
std::optional<Watched> under_watcher(Builder& builder, const Prepared& prepared);

// Looks inside one failed program. Files have the project's names for them; that of a lone source
// is empty.
class Watching {
 public:
  Watching(Builder& builder, const Prepared& prepared) : builder_(builder), prepared_(prepared) {}

  // Adds to each finding what was seen on its board, and where it crashed or looped.
  void watch(std::vector<Counterexample>& findings);

  // The parts that went wrong on those boards, and then on some of these. One board shows only the
  // first part that goes wrong on it.
  std::vector<WrongPart> wrong_parts(std::span<const Counterexample> failures);

 private:
  void follow(Counterexample& found);

  Builder& builder_;
  const Prepared& prepared_;
  std::optional<Follower> follower_;
  bool has_tried_ = false;
};

}  // namespace puyo
