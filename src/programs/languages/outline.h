#pragma once

#include <set>
#include <string>
#include <string_view>
#include <vector>

#include "programs/languages/source_text.h"

namespace puyo {

// What a rough reading of a source says of it and other files.
struct Outline {
  bool is_program = false;  // it is a solution by itself, and no helper of another
  Words needs;              // files that it may use, relative to itself or to the entry
  // Where a file is used by linking, and is not named:
  std::set<std::string> defines = {};
  std::set<std::string> declares = {};
};

}  // namespace puyo
