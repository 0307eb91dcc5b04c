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

struct BoardId {
  std::string text;        // empty if the board has none
  bool is_number = false;  // in JSON
  bool operator==(const BoardId&) const = default;
};

// Consecutive boards of one file.
struct BoardBatch {
  struct Answer {
    std::size_t index;
    StatedAnswer stated;
  };

  std::string file;
  std::uint64_t boards_before = 0;  // in this file
  std::uint64_t boards_in_earlier_files = 0;
  PackedBoards boards;
  std::vector<Answer> answers;
  std::vector<BoardId> ids;  // up to the last board that has one

  // The first line of each board; or of the first board only, if they are evenly spaced.
  std::vector<std::uint64_t> lines;
  std::uint64_t lines_apart = 0;

  std::uint64_t line_of(std::size_t index) const {
    return lines_apart == 0 ? lines[index] : lines[0] + index * lines_apart;
  }
  bool has_id(std::size_t index) const { return index < ids.size() && !ids[index].text.empty(); }
  // A board without one goes by its number in all the input.
  BoardId id_of(std::size_t index) const {
    if (has_id(index)) return ids[index];
    return {std::to_string(boards_in_earlier_files + boards_before + index + 1), true};
  }

  void clear() {
    boards.resize(0);
    answers.clear();
    ids.clear();
    lines.clear();
    lines_apart = 0;
  }
};

}  // namespace puyo
