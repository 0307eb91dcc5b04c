#pragma once

#include <cstddef>
#include <optional>
#include <string_view>
#include <vector>

#include "engine/core/packed_boards.h"
#include "engine/simd/target.h"

namespace puyo {

// A clean record is some blank lines, then 12 rows of six cell letters, all with one line ending.
struct RecordLayout {
  static constexpr std::size_t kMaxBlankLines = 3;

  bool crlf = false;
  std::size_t blank_lines = 0;

  std::string_view line_end() const { return crlf ? "\r\n" : "\n"; }
  std::string_view separator() const {
    return std::string_view(crlf ? "\r\n\r\n\r\n" : "\n\n\n")
        .substr(0, blank_lines * line_end().size());
  }
  std::size_t row_bytes() const { return kColumns + line_end().size(); }
  std::size_t bytes() const { return separator().size() + kRows * row_bytes(); }
  std::size_t lines() const { return blank_lines + kRows; }
};

// The layout of the first `records` records, if they are all clean and alike.
std::optional<RecordLayout> find_layout(std::string_view text, std::size_t records);

// The record that starts the text, if it is clean.
std::optional<Board> parse_record(std::string_view text, const RecordLayout& layout);

// Takes the plainest records, with LF and nothing between, from the start of the text.
std::vector<Board> take_records(std::string_view& text);

// Replaces `boards` with the clean records that start the text, but for the last of them: an
// answer or a slip may follow that one, so it is left to the careful reader.
// Returns how many records vector instructions read; the rest went a byte at a time.
std::size_t parse_records(SimdTarget target, std::string_view text, const RecordLayout& layout,
                          PackedBoards& boards);

}  // namespace puyo
