// file  = [count] {text | board}
// board = twelve rows, evenly spaced | one line
#include "engine/reading/careful_reader.h"

#include <fmt/format.h>

#include <utility>

#include "base/text/ascii.h"
#include "base/text/errors.h"
#include "base/text/wording.h"

namespace puyo {

using Kind = Line::Kind;

CarefulReader::CarefulReader(const std::string& file, const ReadOptions& options)
    : file_(file),
      options_(options),
      answers_([file, matters = options.answers](std::uint64_t line, const std::string& cause) {
        if (matters) throw InputError(at_line(file, line, cause));
      }) {}

void CarefulReader::read_line(const Line& line, BoardBatch& out) {
  const bool is_first = at_start_;
  at_start_ = at_start_ && line.cells.empty() && trimmed(line.text).empty();
  if (!line.cells.empty()) {
    read_row(line, out);
  } else if (line.kind != Kind::blank) {
    read_other(line);
    if (is_first && line.mention.is_whole && consists_of(trimmed(line.text), "0123456789"))
      count_ = {line.mention.number.value_or(0), line.number};
  }
}

void CarefulReader::read_row(const Line& row, BoardBatch& out) {
  if (const Line* above = suspect_above(row.number); above && above->kind == Kind::damaged_row)
    refuse(*above);
  if (row.kind == Kind::board) {
    end_board();
    boards_touching_ = 0;
  } else if (rows_.size() == 2 && pitch() > 1 && row.number == rows_[1].line + 1) {
    // It was no double-spaced board: one row stood alone, and the next board began after it.
    const Remark second = rows_[1];
    const std::string second_cells = cells_.substr(kColumns);
    rows_.pop_back();
    cells_.resize(kColumns);
    end_board();
    add_cells(second_cells, second, out);
  } else if (rows_.size() > 1 && row.number != rows_.back().line + pitch()) {
    end_board();
  }
  add_cells(row.cells, {row.mention, row.number}, out);
  if (row.kind == Kind::board || rows_.size() == kRows) end_board();
}

void CarefulReader::add_cells(std::string_view cells, const Remark& remark, BoardBatch& out) {
  if (rows_.empty()) {
    expect_board(out);
    if (remark.line != end_line_ + 1) boards_touching_ = 0;
  }
  rows_.push_back(remark);
  cells_ += cells;
}

void CarefulReader::read_other(const Line& line) {
  const std::uint64_t last_row = rows_.empty() ? end_line_ : rows_.back().line;
  const bool touches_row = last_row > 0 && line.number == last_row + 1;
  if (line.kind == Kind::damaged_board || (line.kind == Kind::damaged_row && touches_row))
    refuse(line);
  if (line.kind == Kind::other) {
    end_board();
    suspects_.clear();
  } else {
    const std::string_view text = trimmed(line.text);
    const bool may_be_board =
        options_.pad && consists_of(text, kCellLetters) && !consists_of(text, ".");
    const bool stands_for_row = !rows_.empty() && line.number == last_row + pitch();
    if (may_be_board || stands_for_row) refuse(line);
    end_board();
    suspects_.push_back(line);
    // Half a board's worth: passing over these would lose a board without a word.
    if (suspects_.size() == kRows / 2) refuse(suspects_[0]);
  }
  answers_.on_other_line({line.mention, line.number});
}

void CarefulReader::end_board() {
  if (rows_.empty()) return;
  const std::size_t height = cells_.size() / kColumns;
  if (height < kRows) {
    if (const Line* above = suspect_above(rows_[0].line)) refuse(*above);
    if (!options_.pad || boards_touching_ > 0 || pitch() > 1) refuse_short_board(height);
    if (last_height_ + height == kRows && rows_[0].line <= end_line_ + 2) {
      options_.note(
          at_line(file_, rows_[0].line,
                  "this and the board above have 12 rows together, but were read as two boards"));
    }
  }
  held_ = Held{board_from_letters(cells_).value_or(Board{}), rows_[0].line};
  answers_.on_board(rows_);
  ++boards_;
  if (rows_.size() == kRows) ++boards_touching_;
  end_line_ = rows_.back().line;
  last_height_ = height;
  rows_.clear();
  cells_.clear();
  suspects_.clear();
}

void CarefulReader::expect_board(BoardBatch& out) {
  answers_.drop_board_number(boards_ + 1, end_line_);
  close_text(true, out);
}

void CarefulReader::close_text(bool board_follows, BoardBatch& out) {
  const std::optional<StatedAnswer> answer = answers_.close(boards_, board_follows);
  if (answer && held_ && options_.answers) out.answers.push_back({out.boards.size(), *answer});
  release(out);
}

void CarefulReader::release_early(std::uint64_t line, BoardBatch& out) {
  if (options_.pad && rows_.size() > 1 && line >= rows_.back().line + pitch()) end_board();
  release(out);
}

void CarefulReader::release(BoardBatch& out) {
  if (!held_) return;
  out.boards.push_back(held_->board);
  out.lines.push_back(held_->line);
  held_.reset();
}

std::optional<std::uint64_t> CarefulReader::lines_after_board(std::uint64_t line) const {
  if (boards_touching_ == 0 || !rows_.empty() || !suspects_.empty() || answers_.is_numbered())
    return std::nullopt;
  return line - end_line_;
}

void CarefulReader::count_skipped(std::uint64_t boards, std::uint64_t lines, bool are_answered) {
  boards_ += boards;
  if (are_answered && boards > 0) answers_.count_as_answered(boards_);
  boards_touching_ += boards;  // if they were apart, so is the next, which starts the count again
  end_line_ += lines;
}

void CarefulReader::finish(BoardBatch& out) {
  end_board();
  close_text(false, out);
  if (!count_ || boards_ == 0 || std::cmp_equal(count_->value, boards_)) return;
  if (count_->value == 1 && answers_.is_numbered()) return;
  const std::string mismatch = at_line(file_, count_->line,
                                       fmt::format("the first line says {}, but the file has {}",
                                                   count_->value, counted(boards_, "board")));
  if (count_->value < kLikelyTitle) throw InputError(mismatch);
  options_.note(mismatch + "; taken as a title");
}

const Line* CarefulReader::suspect_above(std::uint64_t line) const {
  const bool touches = !suspects_.empty() && suspects_.back().number + 1 == line;
  return touches ? &suspects_.back() : nullptr;
}

void CarefulReader::refuse(const Line& line) const {
  throw InputError(at_column(file_, line.number, line.cause, line.text, line.offset));
}

void CarefulReader::refuse_short_board(std::size_t rows) const {
  std::string cause = fmt::format("this board has {}, not 12", counted(rows, "row"));
  if (boards_touching_ > 0) {
    cause += fmt::format(": it is cut off, or the {} rows before it have one too many or too few",
                         boards_touching_ * kRows);
  } else if (pitch() == 1) {
    cause += "; if its empty top rows were left out, use --pad";
  } else if (options_.pad) {
    cause += "; with blank lines between them, they could also be a board each";
  }
  throw InputError(at_line(file_, rows_[0].line, cause));
}

}  // namespace puyo
