#include "engine/reading/careful_reader.h"

#include <fmt/core.h>

#include <algorithm>
#include <utility>

#include "base/text/ascii.h"
#include "base/text/errors.h"
#include "base/text/wording.h"
#include "engine/reading/bad_line.h"

namespace puyo {

using Kind = Line::Kind;

namespace {

bool is_cells_with_a_puyo(std::string_view text) {
  text = trimmed(text);
  return std::all_of(text.begin(), text.end(), is_cell_letter) &&
         !without_leading(text, ".").empty();
}

}  // namespace

CarefulReader::CarefulReader(std::string file, ReadOptions options)
    : file_(std::move(file)), options_(std::move(options)) {}

void CarefulReader::read_line(std::string_view bytes, std::uint64_t number, BoardBatch& out) {
  const Line line = classify_line(bytes);
  line_ = number;
  at_board_end_ = false;
  if (line.kind == Kind::blank) {
    ++blank_lines_;
    at_start_ = at_start_ && trimmed(line.text).empty();
    return;
  }
  const bool has_cells = line.kind == Kind::row || line.kind == Kind::board;
  if (has_cells && blank_lines_ == 0 && last_suspect_ &&
      last_suspect_->line.kind == Kind::damaged_row) {
    refuse(*last_suspect_);
  }
  if (line.kind == Kind::row) {
    read_row(line, out);
  } else if (line.kind == Kind::board) {
    read_board(line, out);
  } else {
    read_other(line);
  }
  if (!line.resembles_row()) {
    last_suspect_.reset();
    suspects_in_a_row_ = 0;
  }
  after_row_ = has_cells;
  at_start_ = false;
  blank_lines_ = 0;
}

void CarefulReader::read_row(const Line& line, BoardBatch& out) {
  const std::size_t rows = cells_.size() / kColumns;
  if (rows == 1) spacing_ = blank_lines_;
  if (rows == 2 && spacing_ > 0 && blank_lines_ == 0) {
    // It was no double-spaced board: one row stood alone, and the next board began after it.
    const std::string second = cells_.substr(kColumns);
    cells_.resize(kColumns);
    spacing_ = 0;
    end_rows();
    begin_board(out);
    cells_ = second;
    first_line_ = last_row_line_;
    boards_touching_ = 0;
  } else if (rows > 1 && blank_lines_ != spacing_) {
    end_rows();
  }
  if (cells_.empty()) begin_board(out);
  cells_ += line.cells;
  last_row_line_ = line_;
  answers_.on_row(line.mention, line_);
  if (cells_.size() == kCells) end_board();
}

void CarefulReader::read_board(const Line& line, BoardBatch& out) {
  end_rows();
  begin_board(out);
  boards_touching_ = 0;
  cells_ = line.cells;
  last_row_line_ = line_;
  answers_.on_row(line.mention, line_);
  if (cells_.size() == kCells) {
    end_board();
  } else {
    end_rows();
  }
  boards_touching_ = 0;
}

void CarefulReader::read_other(const Line& line) {
  const bool touches_row = after_row_ && blank_lines_ == 0;
  // With --pad, one row could be a whole board.
  const bool may_be_board = options_.pad && line.resembles_row() && is_cells_with_a_puyo(line.text);
  if (line.kind == Kind::damaged_board || (line.kind == Kind::damaged_row && touches_row) ||
      may_be_board) {
    refuse({line, line_});
  }
  last_suspect_.reset();
  if (line.resembles_row()) {
    last_suspect_ = Suspect{line, line_};
    if (++suspects_in_a_row_ == 1) first_suspect_ = last_suspect_;
    // Half a board's worth: passing over these would lose a board without a word.
    if (suspects_in_a_row_ == kRows / 2 && first_suspect_) refuse(*first_suspect_);
  }
  end_rows(last_suspect_);
  if (at_start_ && line.mention.is_whole &&
      without_leading(trimmed(line.text), "0123456789").empty()) {
    count_ = {line.mention.value, line_};
  }
  answers_.on_other_line(line.mention, line_);
}

void CarefulReader::begin_board(BoardBatch& out) {
  close_text(true, out);
  text_closed_ = false;
  if (!after_row_ || blank_lines_ > 0) boards_touching_ = 0;
  first_line_ = line_;
  spacing_ = 0;
  suspect_above_ = blank_lines_ == 0 ? last_suspect_ : std::nullopt;
}

void CarefulReader::end_board() {
  held_ = Held{board_from_letters(cells_).value_or(Board{}), first_line_};
  at_board_end_ = cells_.size() == kCells;
  cells_.clear();
  ++boards_;
  ++boards_touching_;
  answers_.on_board_end(last_row_line_);
}

// Rows stop coming: a board that is still open is short.
void CarefulReader::end_rows(const std::optional<Suspect>& next_line) {
  if (cells_.empty()) return;
  if (next_line && blank_lines_ == spacing_) refuse(*next_line);
  if (suspect_above_) refuse(*suspect_above_);
  const std::size_t rows = cells_.size() / kColumns;
  if (boards_touching_ == 0 && spacing_ == 0 && options_.pad) {
    if (last_padded_rows_ + rows == kRows && last_padded_line_ + 2 >= first_line_) {
      options_.note(
          at_line(file_, first_line_,
                  "this and the board above have 12 rows together, but were read as two boards"));
    }
    last_padded_rows_ = rows;
    last_padded_line_ = last_row_line_;
    end_board();
    return;
  }
  std::string cause = fmt::format("this board has {}, not 12", counted(rows, "row"));
  if (boards_touching_ > 0) {
    cause += fmt::format(": it is cut off, or the {} rows before it have one too many or too few",
                         boards_touching_ * kRows);
  } else if (spacing_ > 0) {
    cause += options_.pad ? "; with blank lines between them, they could also be a board each" : "";
  } else {
    cause += "; if its empty top rows were left out, use --pad";
  }
  throw InputError(at_line(file_, first_line_, cause));
}

void CarefulReader::close_text(bool board_follows, BoardBatch& out) {
  if (std::exchange(text_closed_, true)) return;
  const std::optional<StatedAnswer> answer = answers_.close(boards_, board_follows);
  if (const auto& doubt = answers_.doubt(); doubt && options_.answers) {
    throw InputError(at_line(file_, doubt->line, doubt->cause));
  }
  if (answer && held_ && options_.answers) out.answers.push_back({out.boards.size(), *answer});
  release(out);
}

void CarefulReader::release_early(BoardBatch& out) {
  if (options_.pad && blank_lines_ > spacing_ && cells_.size() > kColumns) end_rows();
  release(out);
}

void CarefulReader::release(BoardBatch& out) {
  if (!held_) return;
  out.boards.push_back(held_->board);
  out.lines.push_back(held_->line);
  held_.reset();
}

void CarefulReader::expect_board(BoardBatch& out) { close_text(true, out); }

void CarefulReader::count_skipped(std::uint64_t boards, bool separated) {
  if (boards == 0) return;
  boards_ += boards;
  boards_touching_ = separated ? 1 : boards_touching_ + boards;
}

void CarefulReader::finish(BoardBatch& out) {
  end_rows();
  close_text(false, out);
  check_count();
}

void CarefulReader::check_count() const {
  if (!count_ || boards_ == 0 || std::cmp_equal(count_->value, boards_)) return;
  if (count_->value == 1 && answers_.is_numbered()) return;
  const bool is_title = count_->value >= kLikelyTitle;
  const std::string message =
      at_line(file_, count_->line,
              fmt::format("the first line says {}, but the file has {}{}", count_->value,
                          counted(boards_, "board"), is_title ? "; taken as a title" : ""));
  if (!is_title) throw InputError(message);
  options_.note(message);
}

void CarefulReader::refuse(const Suspect& suspect) const {
  throw InputError(
      at_column(file_, suspect.number, suspect.line.cause, suspect.line.text, suspect.line.offset));
}

}  // namespace puyo
