#include "engine/reading/board_reader.h"

#include <utility>

#include "base/text/errors.h"

namespace puyo {

BoardReader::BoardReader(Input input, const ReadOptions& options)
    : input_(std::move(input)), options_(options), careful_(input_.name(), options) {}

BoardReader::Pause BoardReader::read(BoardBatch& batch) {
  if (error_) std::rethrow_exception(error_);
  begin(batch);
  batch.boards.resize(0);
  return keeping_errors(batch, [&] { return read_some(batch); });
}

void BoardReader::begin(BoardBatch& batch) const {
  batch.file = input_.name();
  batch.boards_before = careful_.boards_given();
  batch.answers.clear();
  batch.lines.clear();
  batch.lines_apart = 0;
}

BoardReader::Pause BoardReader::keeping_errors(BoardBatch& batch,
                                               const std::function<Pause()>& fill) {
  try {
    return fill();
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
      const std::size_t bytes =
          parse_records(options_.target.value_or(SimdTarget::portable),
                        input_.peek(wanted).substr(0, wanted), layout_, batch.boards, answers_)
              .bytes;
      take_clean(bytes, answers_, batch);
      return bytes + 3 * layout_.bytes() > wanted ? offer_stretches(true) : Pause::none;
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
    careful_.read_line(classify_line(*line, input_.line_number()), batch);
  }
  return offer_stretches(false);
}

bool BoardReader::clean_records_follow() {
  // Fewer are not worth a batch of their own.
  constexpr std::size_t kFewestRecords = 8;
  const std::optional<std::uint64_t> lines = careful_.lines_after_board(input_.line_number());
  if (!options_.target || !lines || *lines > 1) return false;
  const RecordLayout longest{true, RecordLayout::kMaxBlankLines, RecordLayout::Answer::labelled};
  const auto layout =
      find_layout(input_.peek(kFewestRecords * (longest.bytes() + 1)), kFewestRecords);
  if (!layout || layout->has_answer() != (*lines == 1)) return false;
  // A saved batch has its answers, and must reach a variant in one piece.
  constexpr std::size_t kLargestSavedBatch = 300;
  const std::size_t enough = (kLargestSavedBatch + 4) * (layout->bytes() + 1);
  if (layout->has_answer() && input_.peek(enough).size() < enough) return false;
  layout_ = *layout;
  return true;
}

void BoardReader::take_clean(std::size_t bytes, const std::vector<std::uint8_t>& answers,
                             BoardBatch& batch) {
  const std::size_t count = batch.boards.size();
  begin(batch);
  batch.lines_apart = layout_.lines();
  batch.lines = {input_.line_number() + layout_.blank_lines + 1};
  if (options_.answers && layout_.has_answer()) {
    batch.answers.resize(count);
    for (std::size_t index = 0; index < count; ++index)
      batch.answers[index] = {index, {answers[index], batch.line_of(index) + kRows}};
  }
  input_.skip(bytes, count * layout_.lines());
  careful_.count_skipped(count, count * layout_.lines(), layout_.has_answer());
}

}  // namespace puyo
