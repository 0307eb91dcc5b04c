#pragma once

#include <cstdint>
#include <functional>
#include <optional>
#include <span>
#include <string>
#include <utility>
#include <vector>

#include "engine/reading/answer_mention.h"
#include "engine/reading/board_batch.h"

namespace puyo {

// From here up, a bare number is more likely a date or the problem's number.
inline constexpr std::int64_t kLikelyTitle = 10'000;

struct Remark : Mention {
  std::uint64_t line;
};

// Decides which of the numbers on and after a board's rows is its stated answer.
class AnswerFinder {
 public:
  // Hears of what could be read in two ways.
  using Doubt = std::function<void(std::uint64_t line, const std::string& cause)>;
  explicit AnswerFinder(Doubt doubt) : doubt_(std::move(doubt)) {}

  void on_board(std::span<const Remark> rows);
  void on_other_line(Remark remark);

  // Before a board: sets aside its number, if bare numbers count up from 1 before each board.
  void drop_board_number(std::uint64_t board, std::uint64_t last_row_line);
  bool is_numbered() const { return numbered_; }
  void count_as_answered(std::uint64_t board) { last_answered_ = board; }

  // Ends the text after this many boards, and gives the answer of the last of them.
  std::optional<StatedAnswer> close(std::uint64_t boards, bool board_follows);

 private:
  void keep_if_labelled(const Remark& remark);
  std::optional<Remark> choose(std::uint64_t boards) const;
  void require_agreement(const Remark& answer) const;

  Doubt doubt_;
  Remark above_{};
  std::optional<Remark> beside_board_;  // on a row above the last
  std::vector<Remark> after_board_;     // the first few, and the last bare one
  std::vector<Remark> labelled_;        // the first two that differ
  std::optional<Remark> before_first_board_;
  std::uint64_t last_answered_ = 0;
  bool numbered_ = false;
};

}  // namespace puyo
