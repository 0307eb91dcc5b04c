#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <vector>

#include "engine/reading/answer_mention.h"
#include "engine/reading/board_batch.h"

namespace puyo {

// From here up, a bare number is more likely a date or the problem's number.
inline constexpr std::int64_t kLikelyTitle = 10'000;

// Decides which of the numbers on and after a board's rows is its stated answer.
// What could be read two ways becomes a doubt, which matters only to those who use the answers.
class AnswerFinder {
 public:
  struct Doubt {
    std::uint64_t line;
    std::string cause;
  };

  void on_row(const Mention& mention, std::uint64_t line);
  // Its last row was on this line.
  void on_board_end(std::uint64_t line);
  void on_other_line(const Mention& mention, std::uint64_t line);

  // Ends the text after this many boards, and gives the answer of the last of them.
  std::optional<StatedAnswer> close(std::uint64_t boards, bool board_follows);

  // Whether bare numbers have counted up from 1 before each board.
  bool is_numbered() const { return numbered_; }
  const std::optional<Doubt>& doubt() const { return doubt_; }

 private:
  struct Number {
    Mention mention;
    std::uint64_t line;
  };

  void raise(std::uint64_t line, std::string cause);
  void drop_board_number(std::uint64_t next_board);
  std::optional<Number> choose(std::uint64_t boards);

  std::vector<Number> on_rows_;
  std::optional<Number> beside_board_;  // on a row above the last
  std::vector<Number> after_board_;     // the first few
  std::optional<Number> last_bare_;
  std::optional<Number> before_first_board_;
  Mention::Kind above_ = Mention::Kind::none;  // a label there still waits for its number
  std::uint64_t board_end_line_ = 0;
  std::uint64_t last_answered_ = 0;
  bool numbered_ = false;
  std::optional<Doubt> doubt_;
};

}  // namespace puyo
