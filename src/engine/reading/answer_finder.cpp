#include "engine/reading/answer_finder.h"

#include <fmt/core.h>

#include <utility>

namespace puyo {

using Kind = Mention::Kind;

void AnswerFinder::on_row(const Mention& mention, std::uint64_t line) {
  above_ = mention.kind;
  if (mention.may_be_answer()) on_rows_.push_back({mention, line});
}

void AnswerFinder::on_board_end(std::uint64_t line) {
  board_end_line_ = line;
  // Unlabelled numbers beside several rows only index them.
  const auto is_unlabelled = [](const Number& n) {
    return n.mention.kind == Kind::bare || n.mention.kind == Kind::pointed;
  };
  if (on_rows_.size() > 1) {
    std::erase_if(on_rows_, is_unlabelled);
  }
  if (!on_rows_.empty()) {
    Number number = on_rows_.front();
    if (number.mention.kind == Kind::bare) number.mention.kind = Kind::pointed;
    if (number.line == line) {
      after_board_.push_back(number);
    } else {
      beside_board_ = number;
    }
  }
  on_rows_.clear();
}

void AnswerFinder::on_other_line(const Mention& mention, std::uint64_t line) {
  constexpr std::size_t kNumbersKept = 4;
  const Kind above = std::exchange(above_, mention.kind);
  if (above == Kind::disowned && (mention.kind == Kind::bare || mention.kind == Kind::pointed))
    return;
  const bool under_label = above == Kind::label;
  const bool under_heading = after_board_.size() == 1 &&
                             after_board_[0].mention.kind == Kind::loose &&
                             after_board_[0].line + 1 == line;
  const bool is_title = mention.kind == Kind::bare && mention.value >= kLikelyTitle && !numbered_;
  if (is_title && !under_label) return;
  Number number{mention, line};
  if ((under_label && mention.kind == Kind::bare) ||
      ((under_label || under_heading) && mention.kind == Kind::leading)) {
    number.mention.kind = Kind::labelled;
  }
  if (!number.mention.may_be_answer()) return;
  if (number.mention.kind == Kind::bare) last_bare_ = number;
  if (after_board_.size() < kNumbersKept) after_board_.push_back(number);
}

std::optional<StatedAnswer> AnswerFinder::close(std::uint64_t boards, bool board_follows) {
  if (board_follows) drop_board_number(boards + 1);
  const std::optional<Number> number = choose(boards);
  after_board_.clear();
  beside_board_.reset();
  last_bare_.reset();

  if (boards == 0) {
    if (number &&
        (number->mention.kind == Kind::labelled || number->mention.kind == Kind::unlinked))
      before_first_board_ = number;
    return std::nullopt;
  }
  if (!number) {
    if (!board_follows && before_first_board_) {
      raise(before_first_board_->line,
            "this answer stands before the first board, and the last board has none; "
            "an answer must follow its board");
    }
    return std::nullopt;
  }
  if (!number->mention.is_whole) raise(number->line, "this answer is not one whole number");
  last_answered_ = boards;
  return StatedAnswer{number->mention.value, number->line};
}

void AnswerFinder::drop_board_number(std::uint64_t next_board) {
  const bool counts_up = last_bare_ && std::cmp_equal(last_bare_->mention.value, next_board);
  if (next_board == 1) numbered_ = counts_up;
  if (!numbered_) return;
  if (counts_up) {
    std::erase_if(after_board_, [&](const Number& n) { return n.line == last_bare_->line; });
    return;
  }
  numbered_ = false;
  if (next_board > 2) {
    raise(last_bare_ ? last_bare_->line : board_end_line_,
          fmt::format("the boards were numbered up to {}, but {} does not follow, so bare numbers "
                      "could be answers; write answers as 'answer: N'",
                      next_board - 1, next_board));
  }
}

std::optional<AnswerFinder::Number> AnswerFinder::choose(std::uint64_t boards) {
  if (after_board_.empty()) return beside_board_;
  const Kind first = after_board_[0].mention.kind;
  const Kind second = after_board_.size() > 1 ? after_board_[1].mention.kind : Kind::none;
  const bool may_be_heading =
      first == Kind::loose ||
      (first == Kind::unlinked && std::cmp_equal(after_board_[0].mention.value, boards));
  if (may_be_heading && (second == Kind::bare || second == Kind::labelled)) return after_board_[1];
  if (first == Kind::pointed && second == Kind::labelled) return after_board_[1];
  if (second == Kind::bare && last_answered_ + 1 < boards) {
    raise(after_board_[0].line,
          "several numbers follow several boards; put each answer after its own board, "
          "or give them with --expect");
  }
  return after_board_[0];
}

void AnswerFinder::raise(std::uint64_t line, std::string cause) {
  if (!doubt_) doubt_ = Doubt{line, std::move(cause)};
}

}  // namespace puyo
