#pragma once

#include <cstdint>
#include <string>
#include <vector>

#include "engine/core/board.h"

namespace puyo {

// Boards to grade with, and where each came from.
struct BoardSet {
  struct Origin {
    std::size_t file;
    std::uint64_t line;
  };
  std::vector<Board> boards;
  std::vector<std::string> files = {};
  std::vector<Origin> origins = {};  // none for a built-in suite

  // "FILE:LINE", or its number in a suite.
  std::string name_of(std::size_t index) const {
    return origins.empty() ? std::to_string(index + 1)
                           : files[origins[index].file] + ':' + std::to_string(origins[index].line);
  }
};

// Boards that together earn one part of a score.
struct BoardGroup {
  std::string name;
  std::vector<std::size_t> members;  // places in the set, in order
};

}  // namespace puyo
