// What one line of a board file is, taken by itself.
#pragma once

#include <cstddef>
#include <cstdint>
#include <string>
#include <string_view>

#include "engine/reading/answer_mention.h"

namespace puyo {

struct Line {
  enum class Kind {
    blank,
    row,
    board,          // all its rows on this one line
    damaged_board,  // always an error
    damaged_row,    // one slip from a row: an error next to a row
    lookalike,      // further from a row: an error where a row is missing
    other,          // titles, prose, answers
  };
  Kind kind = Kind::blank;
  std::uint64_t number = 0;
  std::string cells;  // of a row or a board, in upper case
  Mention mention;

  // Why it is not a row, and the byte of `text` where that shows.
  std::string cause;
  std::string text;
  std::size_t offset = 0;
};

Line classify_line(std::string_view bytes, std::uint64_t number);

}  // namespace puyo
