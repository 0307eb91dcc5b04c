#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "engine/reading/answer_finder.h"
#include "engine/reading/board_batch.h"
#include "engine/reading/line_kind.h"
#include "engine/reading/read_options.h"

namespace puyo {

// Gathers lines into boards, and so defines what a file means. A board is held back until the
// next one begins, since its answer may still follow. Bad input throws InputError.
class CarefulReader {
 public:
  CarefulReader(const std::string& file, const ReadOptions& options);

  void read_line(const Line& line, BoardBatch& out);
  void finish(BoardBatch& out);

  // These give up a board that is complete without waiting for its answer; the second, also one
  // that --pad would complete after this line.
  void release(BoardBatch& out);
  void release_early(std::uint64_t line, BoardBatch& out);

  std::uint64_t boards_given() const { return boards_ - (held_ ? 1 : 0); }

  // Soon after a board's last row, someone else may read clean boards in our place, provided that
  // a clean board is left for us after them. Tell us before, and after.
  std::optional<std::uint64_t> lines_after_board(std::uint64_t line) const;
  void expect_board(BoardBatch& out);
  void count_skipped(std::uint64_t boards, std::uint64_t lines, bool are_answered);

 private:
  struct Held {
    Board board;
    std::uint64_t line;
  };

  void read_row(const Line& row, BoardBatch& out);
  void add_cells(std::string_view cells, const Remark& remark, BoardBatch& out);
  void read_other(const Line& line);
  void end_board();
  void close_text(bool board_follows, BoardBatch& out);
  // Lines from one row of the open board to the next.
  std::uint64_t pitch() const { return rows_.size() < 2 ? 1 : rows_[1].line - rows_[0].line; }
  const Line* suspect_above(std::uint64_t line) const;
  [[noreturn]] void refuse(const Line& line) const;
  [[noreturn]] void refuse_short_board(std::size_t rows) const;

  std::string file_;
  ReadOptions options_;
  AnswerFinder answers_;
  bool at_start_ = true;
  std::optional<StatedAnswer> count_;  // on the first line
  std::vector<Line> suspects_;         // the lines in a row that resemble rows, before `rows_`
  std::vector<Remark> rows_;           // of the open board
  std::string cells_;

  // The boards that have ended.
  std::uint64_t boards_ = 0;
  std::uint64_t boards_touching_ = 0;  // the last of them with nothing between
  std::uint64_t end_line_ = 0;
  std::size_t last_height_ = 0;
  std::optional<Held> held_;
};

}  // namespace puyo
