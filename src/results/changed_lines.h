#pragma once

#include <string>
#include <vector>

#include "results/run_result.h"

namespace puyo {

struct ChangedLine {
  int number = 0;      // in the new file if it is added, and otherwise in the old
  int old_number = 0;  // of the line that is removed, or after which this one is added
  bool is_added = false;
  std::string text;  // safe to print
};

// What the repair's patch removes and adds.
std::vector<ChangedLine> changed_lines(const Repair& repair);

}  // namespace puyo
