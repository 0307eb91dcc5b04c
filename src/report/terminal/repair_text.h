#pragma once

#include <string>

#include "report/terminal/style.h"
#include "results/patch_lines.h"
#include "results/run_result.h"

namespace puyo {

// "With this change it passes 20,000 boards", naming the file if it is not the submission's own.
std::string repair_title(const Repair& repair, const std::string& path);

std::string repair_text(const Repair& repair, const std::string& path, const Style& style);

}  // namespace puyo
