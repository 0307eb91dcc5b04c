#include "engine/reading/board_reader.h"

#include <utility>

#include "base/text/errors.h"

namespace puyo {

BoardReader::BoardReader(Input input, const ReadOptions& options)
    : input_(std::move(input)), options_(options), careful_(input_.name(), options) {}

BoardReader::Pause BoardReader::read(BoardBatch& batch) {
  if (error_) std::rethrow_exception(error_);
  batch.file = input_.name();
  batch.boards_before = careful_.boards_given();
  batch.boards.resize(0);
  batch.answers.clear();
  batch.lines.clear();
  batch.lines_apart = 0;
  try {
    return read_some(batch);
  } catch (const InputError&) {
    error_ = std::current_exception();
    if (!options_.answers) careful_.release(batch);
    return Pause::none;
  }
}

BoardReader::Pause BoardReader::read_some(BoardBatch& batch) {
  while (batch.boards.size() < kBatchBoards) {
    if (clean_records_follow()) {
      careful_.expect_board(batch);
      if (batch.boards.size() > 0) return Pause::none;
      const std::size_t wanted = (kBatchBoards + 1) * layout_.bytes();
      parse_clean(input_.peek(wanted).substr(0, wanted), 0, batch);
      skip_clean(batch.boards.size());
      const bool full = batch.boards.size() == kBatchBoards;
      return full && input_.allows_windows() ? Pause::in_clean : Pause::none;
    }
    if (!std::exchange(stalled_, false) && input_.is_stalled()) {
      stalled_ = true;
      if (!options_.answers) careful_.release_early(input_.line_number(), batch);
      return Pause::stalled;
    }
    const std::optional<std::string_view> line = input_.next_line();
    if (!line) {
      careful_.finish(batch);
      return Pause::ended;
    }
    careful_.read_line(*line, input_.line_number(), batch);
  }
  return Pause::none;
}

bool BoardReader::clean_records_follow() {
  // Fewer are not worth a batch of their own.
  constexpr std::size_t kFewestRecords = 8;
  if (!options_.target || !careful_.ends_board(input_.line_number())) return false;
  const std::size_t longest = RecordLayout{true, RecordLayout::kMaxBlankLines}.bytes();
  const auto layout = find_layout(input_.peek(kFewestRecords * longest), kFewestRecords);
  if (layout) layout_ = *layout;
  return layout.has_value();
}

void BoardReader::parse_clean(std::string_view text, std::uint64_t skipped_boards,
                              BoardBatch& batch) const {
  parse_records(options_.target.value_or(SimdTarget::portable), text, layout_, batch.boards);
  batch.file = input_.name();
  batch.boards_before = careful_.boards_given() + skipped_boards;
  batch.answers.clear();
  batch.lines_apart = layout_.lines();
  batch.lines = {input_.line_number() + skipped_boards * layout_.lines() + layout_.blank_lines + 1};
}

BoardReader::Guess BoardReader::guess_after(const std::optional<Guess>& last) const {
  const std::uint64_t skipped = last ? last->skipped + 1 : 0;
  if (last && skipped % kWindowBatches != 0) return {skipped, last->window};
  return {skipped, input_.window(skipped * kBatchBoards * layout_.bytes(),
                                 (kWindowBatches * kBatchBoards + 1) * layout_.bytes())};
}

void BoardReader::read_ahead(const Guess& guess, BoardBatch& batch) const {
  const std::size_t start = guess.skipped % kWindowBatches * kBatchBoards * layout_.bytes();
  parse_clean(guess.window->bytes(start, (kBatchBoards + 1) * layout_.bytes()),
              guess.skipped * kBatchBoards, batch);
}

void BoardReader::skip_clean(std::uint64_t boards) {
  input_.skip(boards * layout_.bytes(), boards * layout_.lines());
  careful_.count_skipped(boards, boards * layout_.lines());
}

}  // namespace puyo
