#pragma once

#include <vector>

#include "judge/lenient/workarounds.h"
#include "programs/languages/program.h"

namespace puyo {

// Gets a submission past its causes of failure that are not logic.
class WorkingAround {
 public:
  WorkingAround(Builder& builder, Prepared prepared)
      : builder_(builder), prepared_(std::move(prepared)) {}

  // Adds every workaround that helps, and says whether there was one. Another failing board may
  // show another cause.
  bool advance(const Board& failing_board);

  const Prepared& prepared() const { return prepared_; }  // with all of them
  std::vector<Workaround> used() const;

 private:
  Builder& builder_;
  Prepared prepared_;
  std::vector<Workaround> builds_;
};

}  // namespace puyo
