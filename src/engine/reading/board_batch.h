#pragma once

#include <cstddef>
#include <cstdint>
#include <string>
#include <vector>

#include "engine/core/packed_boards.h"

namespace puyo {

struct StatedAnswer {
  std::int64_t value = 0;
  std::uint64_t line = 0;
  bool operator==(const StatedAnswer&) const = default;
};

// Consecutive boards of one file.
struct BoardBatch {
  struct Answer {
    std::size_t index;
    StatedAnswer stated;
  };

  std::string file;
  std::uint64_t boards_before = 0;  // in this file
  PackedBoards boards;
  std::vector<Answer> answers;

  // The first line of each board; or of the first board only, if they are evenly spaced.
  std::vector<std::uint64_t> lines;
  std::uint64_t lines_apart = 0;

  std::uint64_t line_of(std::size_t index) const {
    return lines_apart == 0 ? lines[index] : lines[0] + index * lines_apart;
  }
};

}  // namespace puyo
