#pragma once

#include <string>
#include <vector>

#include "report/terminal/style.h"
#include "results/run_result.h"

namespace puyo {

struct ChangedLine {
  int number = 0;
  bool is_added = false;
  std::string text;  // safe to print
};
std::vector<ChangedLine> changed_lines(const Repair& repair);

std::string repair_text(const Repair& repair, const Style& style);

}  // namespace puyo
