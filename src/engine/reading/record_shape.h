#pragma once

#include <cstdint>
#include <vector>

#include "engine/core/board.h"
#include "engine/reading/byte_pattern.h"
#include "engine/reading/data_record.h"

namespace puyo {

// A CSV or JSONL record mostly differs from an earlier one only in its cells, its digits and its
// plain text. Then its fields lie where those did, and it needs no parsing.
//
//   {"id": "b17", "board": "...R.Y", "answer": 3}
//           ^^^             ^^^^^^             ^
class RecordShape {
 public:
  // The record is good, starts the text, and has its rows `stride` bytes apart from `first_row` on.
  RecordShape(std::string_view text, const DataRecord& record, bool is_json, const char* first_row,
              std::size_t stride);

  bool fits(std::string_view text, SimdTarget target) const {
    return text.size() > patterns_.size() * BytePattern::kBytes && text[bytes() - 1] == '\n' &&
           matches(target, patterns_, text.data());
  }

  // These are for a text that fits.
  void copy_board(std::string_view text, Board& board) const;
  DataRecord record_in(std::string_view text) const;
  std::size_t bytes() const { return record_.bytes; }
  std::size_t lines() const { return record_.lines; }

 private:
  const char* start_;
  DataRecord record_;
  std::size_t first_row_;
  std::size_t stride_;
  std::vector<BytePattern> patterns_;
};

}  // namespace puyo
