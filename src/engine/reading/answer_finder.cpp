#include "engine/reading/answer_finder.h"

#include <fmt/format.h>

#include <algorithm>

namespace puyo {

using enum Mention::Kind;

void AnswerFinder::on_board(std::span<const Remark> rows) {
  above_ = rows.back();
  // Unlabelled numbers beside several rows only index them.
  const bool needs_label = std::ranges::count_if(rows, &Remark::may_be_answer) > 1;
  for (Remark remark : rows) {
    if (remark.kind == bare) remark.kind = pointed;
    if (!remark.may_be_answer() || (needs_label && remark.kind == pointed)) continue;
    beside_board_ = remark;
    keep_if_labelled(remark);
    if (remark.line == rows.back().line) after_board_.push_back(remark);
    return;
  }
}

void AnswerFinder::on_other_line(Remark remark) {
  constexpr std::size_t kNumbersKept = 4;  // a long text must not fill the memory
  const Remark above = std::exchange(above_, remark);
  if (!remark.number) return;
  if (above.kind == disowned && (remark.kind == bare || remark.kind == pointed)) return;
  const bool under_label = above.kind == labelled && !above.number;
  const bool under_heading = after_board_.size() == 1 && after_board_[0].names_output &&
                             after_board_[0].line + 1 == remark.line;
  if ((under_label && remark.kind == bare) ||
      ((under_label || under_heading) && remark.kind == prose)) {
    remark.kind = labelled;
  }
  keep_if_labelled(remark);
  const bool is_title = remark.kind == bare && remark.number >= kLikelyTitle && !numbered_;
  if (remark.kind == prose || is_title) return;
  if (remark.kind == bare && after_board_.size() == kNumbersKept) after_board_.pop_back();
  if (after_board_.size() < kNumbersKept) after_board_.push_back(remark);
}

void AnswerFinder::keep_if_labelled(const Remark& remark) {
  if (remark.kind != labelled) return;
  if (labelled_.empty() || (labelled_.size() == 1 && labelled_[0].number != remark.number))
    labelled_.push_back(remark);
}

void AnswerFinder::require_agreement(const Remark& answer) const {
  const auto compare = [&](std::optional<std::int64_t> other, std::uint64_t line) {
    if (!other || other == answer.number) return;
    doubt_(line, fmt::format("both {} and {} are given as this board's answer; remove one, or "
                             "label it as in 'my output: N'",
                             answer.number.value_or(0), *other));
  };
  // In a post, the text and the code that follow have results of their own. This many lines hold
  // a sentence, a label and a fenced number.
  constexpr std::uint64_t kNearLines = 10;
  const auto is_about_board = [&](const Remark& other) {
    return other.line <= answer.line + kNearLines && (answer.is_assignment || !other.is_assignment);
  };
  compare(answer.rival, answer.line);
  for (const Remark& other : labelled_) {
    if (is_about_board(other)) compare(other.number, other.line);
  }
  for (const Remark& other : after_board_) {
    if (answer.kind == loose && other.kind == loose && is_about_board(other))
      compare(other.number, other.line);
  }
}

void AnswerFinder::drop_board_number(std::uint64_t board, std::uint64_t last_row_line) {
  if (board > 1 && !numbered_) return;
  const auto last = std::find_if(after_board_.rbegin(), after_board_.rend(),
                                 [](const Remark& remark) { return remark.kind == bare; });
  const bool found = last != after_board_.rend();
  numbered_ = found && last->number == static_cast<std::int64_t>(board);
  if (numbered_) {
    after_board_.erase(last.base() - 1);
  } else if (board > 2) {
    doubt_(found ? last->line : last_row_line,
           fmt::format("the boards were numbered up to {}, but {} does not follow, so bare numbers "
                       "could be answers; write answers as 'answer: N'",
                       board - 1, board));
  }
}

std::optional<StatedAnswer> AnswerFinder::close(std::uint64_t boards, bool board_follows) {
  const std::optional<Remark> answer = choose(boards);
  if (answer && answer->kind != bare && boards > 0) require_agreement(*answer);
  after_board_.clear();
  labelled_.clear();
  beside_board_.reset();
  if (!answer && !board_follows && before_first_board_) {
    doubt_(before_first_board_->line,
           "this answer stands before the first board, and the last board has none; "
           "an answer must follow its board");
  }
  if (!answer) return std::nullopt;
  if (boards == 0) {
    if (answer->kind == labelled || (answer->kind == loose && !answer->names_output))
      before_first_board_ = answer;
    return std::nullopt;
  }
  if (!answer->is_whole) doubt_(answer->line, "this answer is not one whole number");
  last_answered_ = boards;
  return StatedAnswer{answer->number.value_or(0), answer->line};
}

std::optional<Remark> AnswerFinder::choose(std::uint64_t boards) const {
  if (after_board_.size() < 2) return after_board_.empty() ? beside_board_ : after_board_[0];
  const Remark& first = after_board_[0];
  const Remark& second = after_board_[1];
  const bool may_be_heading =
      first.kind == loose &&
      (first.names_output || first.number == static_cast<std::int64_t>(boards));
  if (may_be_heading && (second.kind == bare || second.kind == labelled)) return second;
  if (first.kind == pointed && second.kind == labelled) return second;
  if (second.kind == bare && last_answered_ + 1 < boards) {
    doubt_(first.line,
           "several numbers follow several boards; put each answer after its own board, "
           "or give them with --expect");
  }
  return first;
}

}  // namespace puyo
