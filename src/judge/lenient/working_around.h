#pragma once

#include <optional>
#include <vector>

#include "judge/lenient/workarounds.h"
#include "programs/languages/program.h"

namespace puyo {

// Gets a submission past its causes of failure that are not logic, each workaround once.
class WorkingAround {
 public:
  WorkingAround(Builder& builder, Prepared prepared)
      : builder_(builder), prepared_(std::move(prepared)) {}

  // Finds the next workaround by trying it: it must mend what the program does with
  // `failing_board`. Several are taken at once if only together they let the source compile.
  bool advance(const Board& failing_board);

  const Prepared& prepared() const { return prepared_; }  // with all of them
  const std::vector<const Workaround*>& used() const { return used_; }

 private:
  Builder& builder_;
  Prepared prepared_;
  std::vector<const Workaround*> used_;
};

}  // namespace puyo
