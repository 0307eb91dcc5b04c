#include "engine/reading/board_reader.h"

#include <utility>

#include "base/os/files.h"
#include "base/text/ascii.h"
#include "base/text/errors.h"

namespace puyo {

BoardReader::BoardReader(Input input, const ReadOptions& options)
    : input_(std::move(input)), options_(options), careful_(input_.name(), options) {}

BoardReader::Pause BoardReader::read(BoardBatch& batch) {
  if (error_) std::rethrow_exception(error_);
  begin(batch);
  batch.clear();
  return keeping_errors(batch, [&] { return read_some(batch); });
}

void BoardReader::begin(BoardBatch& batch) const {
  batch.file = input_.name();
  batch.boards_before = boards_read();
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
    if (data_ && data_boards_ > 0 && !data_->is_within_record() && options_.target) {
      if (batch.boards.size() > 0) return Pause::none;
      if (const std::optional<Pause> pause = read_data(*data_, batch)) return *pause;
    }
    if (clean_records_follow()) {
      careful_.expect_board(batch);
      if (batch.boards.size() > 0) return Pause::none;
      const std::size_t wanted = (kBatchBoards + 1) * layout_.bytes();
      const std::size_t bytes =
          parse_records(options_.target.value_or(SimdTarget::portable),
                        input_.peek(wanted).substr(0, wanted), layout_, batch.boards, answers_)
              .bytes;
      take_clean(bytes, answers_, batch);
      // But for the last whole record, one that is cut off, and one to spare.
      const bool is_full = bytes + 3 * layout_.bytes() > wanted;
      return is_full ? offer_stretches(Stretches::clean) : Pause::none;
    }
    if (!std::exchange(stalled_, false) && input_.is_stalled(options_.stall_milliseconds)) {
      stalled_ = true;
      if (!options_.answers) careful_.release_early(input_.line_number(), batch);
      return Pause::stalled;
    }
    const std::optional<std::string_view> line = input_.next_line();
    if (!line) {
      data_ ? data_->finish() : careful_.finish(batch);
      return Pause::ended;
    }
    read_line(*line, batch);
  }
  return data_ ? Pause::none : offer_stretches(Stretches::other_text);
}

// Nothing if no whole record is at hand.
std::optional<BoardReader::Pause> BoardReader::read_data(const DataReader& data,
                                                         BoardBatch& batch) {
  const std::string_view text = input_.peek(kDataBytes).substr(0, kDataBytes);
  const DataBoards parsed =
      parse_data_boards(data, text.substr(0, text.find('\0')), kDataBytes, options_, batch);
  take_data(parsed, batch);
  if (parsed.bytes == 0) return std::nullopt;
  stalled_ = false;
  const bool is_half_full = 2 * parsed.bytes > kDataBytes;  // so the file is likely to go on
  return is_half_full ? offer_stretches(Stretches::data) : Pause::none;
}

// A title may look like a header, so the file is text after all unless its first record is good.
void BoardReader::read_line(std::string_view text, BoardBatch& batch) {
  if (data_ && data_boards_ > 0) return read_data_line(*data_, text, batch);
  const Line line = classify_line(text, input_.line_number());
  const bool may_open = !data_ && !has_met_cells_ && line.number <= kMostTitleLines;
  if (may_open) data_ = DataReader::opened_by(text, DataRecord::board, input_.name(), line.number);
  if (!data_) return read_text_line(line, batch);

  if (line.kind != Line::Kind::blank) unconfirmed_.push_back(line);
  const bool is_header = may_open && !data_->is_json();
  if (is_header || try_data_line(*data_, text, line, batch)) return;
  data_.reset();
  for (const Line& earlier : std::exchange(unconfirmed_, {})) read_text_line(earlier, batch);
}

// Of a line before the first board of `data`: false if it shows that the file is text. Where the
// file's name or a board within the line says otherwise, a bad record is an error.
bool BoardReader::try_data_line(DataReader& data, std::string_view text, const Line& line,
                                BoardBatch& batch) {
  const bool is_named =
      contains(" .csv .tsv .jsonl .ndjson ", ' ' + extension_of(input_.name()) + ' ');
  const bool is_lone = text.find_first_of(",;\t{") == std::string_view::npos;
  if (!is_named && is_lone && !line.cells.empty() && !data.is_within_record()) return false;
  try {
    read_data_line(data, text, batch);
    return true;
  } catch (const InputError&) {
    if (is_named ? line.kind != Line::Kind::row : line.kind == Line::Kind::damaged_board) throw;
    return false;
  }
}

void BoardReader::read_text_line(const Line& line, BoardBatch& batch) {
  has_met_cells_ = has_met_cells_ || line.kind == Line::Kind::damaged_row || !line.cells.empty();
  try {
    careful_.read_line(line, batch);
  } catch (const InputError& error) {
    if (has_met_cells_ || line.kind != Line::Kind::damaged_board) throw;
    throw InputError(std::string(error.what()) +
                     "\nIn CSV, a column must be named board. In JSONL, each line is one object "
                     "with that field.");
  }
}

void BoardReader::read_data_line(DataReader& data, std::string_view text, BoardBatch& batch) {
  if (const auto record = data.add_line(text, input_.line_number())) {
    add_data_board(data, *record, options_, batch);
    ++data_boards_;
  }
}

void BoardReader::take_data(const DataBoards& parsed, BoardBatch& batch) {
  begin(batch);
  for (std::uint64_t& line : batch.lines) line += input_.line_number() + 1;
  for (BoardBatch::Answer& answer : batch.answers) answer.stated.line = batch.lines[answer.index];
  input_.skip(parsed.bytes, parsed.lines);
  data_boards_ += batch.boards.size();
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
  constexpr std::size_t kSpareRecords = 4;  // for the text around it
  const std::size_t enough = (kLargestSavedBatch + kSpareRecords) * (layout->bytes() + 1);
  if (layout->has_answer() && input_.peek(enough).size() < enough) return false;
  layout_ = *layout;
  return true;
}

void BoardReader::take_clean(std::size_t bytes, const std::vector<std::uint8_t>& answers,
                             BoardBatch& batch) {
  const std::size_t count = batch.boards.size();
  begin(batch);
  batch.answers.clear();
  batch.ids.clear();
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
