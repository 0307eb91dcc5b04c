#pragma once

#include <string>
#include <vector>

#include "results/run_result.h"

namespace puyo {

// Bytes that are shown of one. A longer line is generated, and would fill the screen.
inline constexpr std::size_t kLongestCodeLine = 500;

struct PatchLine {
  char sign = ' ';     // + if it is added, - if it is removed
  int old_number = 0;  // of an added line, that of the line before it
  std::string text;    // safe to print
};

// The lines of the repair's patch, with those that stay around them.
std::vector<PatchLine> patch_lines(const Repair& repair);

}  // namespace puyo
