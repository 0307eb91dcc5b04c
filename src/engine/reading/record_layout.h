#pragma once

#include <cstddef>
#include <cstdint>
#include <optional>
#include <string_view>
#include <vector>

#include "engine/core/packed_boards.h"
#include "engine/simd/target.h"

namespace puyo {

// A clean record is some blank lines, 12 rows of six cell letters, and perhaps a line with an
// answer of one or two digits, all with one line ending.
struct RecordLayout {
  static constexpr std::size_t kMaxBlankLines = 3;
  static constexpr std::string_view kLabel = "answer: ";
  enum class Answer { none, bare, labelled };

  bool crlf = false;
  std::size_t blank_lines = 0;
  Answer answer = Answer::none;

  std::string_view line_end() const { return crlf ? "\r\n" : "\n"; }
  std::string_view separator() const {
    return std::string_view(crlf ? "\r\n\r\n\r\n" : "\n\n\n")
        .substr(0, blank_lines * line_end().size());
  }
  bool has_answer() const { return answer != Answer::none; }
  std::size_t label_bytes() const { return answer == Answer::labelled ? kLabel.size() : 0; }
  std::size_t row_bytes() const { return kColumns + line_end().size(); }
  std::size_t board_bytes() const { return separator().size() + kRows * row_bytes(); }
  // With an answer of one digit.
  std::size_t bytes() const {
    return board_bytes() + (has_answer() ? label_bytes() + 1 + line_end().size() : 0);
  }
  std::size_t lines() const { return blank_lines + kRows + (has_answer() ? 1 : 0); }
};

struct Record {
  Board board;
  std::uint8_t answer = 0;
  std::size_t bytes = 0;
};

// The layout of the first `records` records, if they are all clean and alike.
std::optional<RecordLayout> find_layout(std::string_view text, std::size_t records);

// The record that starts the text, if it is clean.
std::optional<Record> parse_record(std::string_view text, const RecordLayout& layout);

// Among clean records, the end of one that is at least a byte and at most a record after `at`. It
// is the end of the record that starts at `at`, if one does. Past the text, if there is none.
std::size_t next_record_end(std::string_view text, std::size_t at, const RecordLayout& layout);

// Takes the plainest records, with LF and nothing between, from the start of the text.
std::vector<Board> take_records(std::string_view& text);

struct ParsedRecords {
  std::size_t bytes = 0;
  std::size_t by_vectors = 0;  // the other records went a byte at a time
};

// Replaces `boards` and `answers` with the clean records that start the text, but for the last of
// them: an answer or a slip may follow that one, so it is left to the careful reader.
ParsedRecords parse_records(SimdTarget target, std::string_view text, const RecordLayout& layout,
                            PackedBoards& boards, std::vector<std::uint8_t>& answers);

}  // namespace puyo
