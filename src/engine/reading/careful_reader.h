#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <string_view>

#include "engine/reading/answer_finder.h"
#include "engine/reading/board_batch.h"
#include "engine/reading/line_kind.h"
#include "engine/reading/read_options.h"

namespace puyo {

// Gathers lines into boards, and so defines what a file means. A board is held back until the
// next one begins, since its answer may still follow. Bad input throws InputError.
class CarefulReader {
 public:
  CarefulReader(std::string file, ReadOptions options);

  void read_line(std::string_view bytes, std::uint64_t number, BoardBatch& out);
  void finish(BoardBatch& out);

  // These give up a board that is complete without waiting for its answer; the second, also one
  // that --pad would complete.
  void release(BoardBatch& out);
  void release_early(BoardBatch& out);

  std::uint64_t boards_given() const { return boards_ - (held_ ? 1 : 0); }

  // Right after a board's last row, someone else may read clean boards in our place, provided that
  // a clean board is left for us after them. Tell us before, and after.
  bool is_at_board_end() const { return at_board_end_; }
  void expect_board(BoardBatch& out);
  void count_skipped(std::uint64_t boards, bool separated);

 private:
  struct Held {
    Board board;
    std::uint64_t line;
  };
  struct Suspect {
    Line line;
    std::uint64_t number;
  };

  void read_row(const Line& line, BoardBatch& out);
  void read_board(const Line& line, BoardBatch& out);
  void read_other(const Line& line);
  void begin_board(BoardBatch& out);
  void end_board();
  void end_rows(const std::optional<Suspect>& next_line = std::nullopt);
  void close_text(bool board_follows, BoardBatch& out);
  void check_count() const;
  [[noreturn]] void refuse(const Suspect& suspect) const;

  std::string file_;
  ReadOptions options_;
  AnswerFinder answers_;
  std::uint64_t boards_ = 0;
  std::optional<Held> held_;
  std::optional<StatedAnswer> count_;  // on the first line

  std::uint64_t line_ = 0;
  std::uint64_t blank_lines_ = 0;  // just before this line
  bool at_start_ = true;
  bool after_row_ = false;  // blank lines aside
  bool at_board_end_ = false;
  bool text_closed_ = false;
  std::optional<Suspect> last_suspect_;  // the last line, blank lines aside
  std::optional<Suspect> first_suspect_;
  int suspects_in_a_row_ = 0;

  std::size_t last_padded_rows_ = 0;
  std::uint64_t last_padded_line_ = 0;

  // The board being read.
  std::string cells_;
  std::uint64_t first_line_ = 0;
  std::uint64_t last_row_line_ = 0;
  std::uint64_t spacing_ = 0;  // blank lines between its rows
  std::optional<Suspect> suspect_above_;
  std::uint64_t boards_touching_ = 0;  // directly above it, with nothing between
};

}  // namespace puyo
