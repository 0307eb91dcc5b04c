// A regular file is cut at even distances. Each cut then moves to the end of a clean record, or of
// a line, by a rule that the stretches on both sides of it apply alike.
#include <algorithm>

#include "base/text/ascii.h"
#include "engine/reading/board_reader.h"

namespace puyo {
namespace {

constexpr std::size_t kStretchesInWindow = 32;     // more take fewer system calls, and more memory
constexpr std::size_t kOtherTextBytes = 32 << 10;  // less than the others, as each line is kept
// How far a stretch looks past its cut. A longer line or record there is left to read().
constexpr std::size_t kLongestLineAtCut = 1024;
constexpr std::size_t kLongestRecordAtCut = 16 << 10;

void classify_lines(std::string_view text, std::vector<Line>& lines) {
  while (!text.empty()) {
    const auto* end = std::ranges::find_if(text, [](char c) { return c == '\n' || c == '\r'; });
    const auto length = static_cast<std::size_t>(end - text.begin());
    lines.push_back(classify_line(text.substr(0, length), 0));
    text.remove_prefix(length + (text.substr(length).starts_with("\r\n") ? 2 : 1));
  }
}

}  // namespace

BoardReader::Pause BoardReader::offer_stretches(Stretches kind) {
  constexpr std::uint64_t kFewest = 16;  // before the next look for clean records
  if (!input_.allows_windows()) return Pause::none;
  stretches_ = kind;
  const bool are_clean = kind == Stretches::clean;
  careful_stretches_ = are_clean ? 0 : 2 * careful_stretches_ + kFewest;
  stretches_left_ = are_clean ? UINT64_MAX : careful_stretches_;
  // The first cut lies in what has just been read, and so moves to where the reader stands.
  stretches_start_ = input_.offset() - (are_clean ? layout_.bytes() : 1);
  return Pause::in_stretches;
}

std::size_t BoardReader::stretch_bytes() const {
  if (stretches_ == Stretches::data) return kDataBytes;
  return stretches_ == Stretches::clean ? kBatchBoards * layout_.bytes() : kOtherTextBytes;
}

// A clean stretch must be followed by one more clean record.
std::size_t BoardReader::margin_bytes() const {
  if (stretches_ == Stretches::data) return kLongestRecordAtCut;
  return stretches_ == Stretches::clean ? 3 * layout_.bytes() : kLongestLineAtCut;
}

BoardReader::Stretch BoardReader::stretch_after(const std::optional<Stretch>& last) const {
  const std::uint64_t index = last ? last->index + 1 : 0;
  if (last && index % kStretchesInWindow != 0) return {index, last->window};
  return {index, input_.window(stretches_start_ + index * stretch_bytes(),
                               kStretchesInWindow * stretch_bytes() + margin_bytes())};
}

void BoardReader::prepare(const Stretch& stretch, Prepared& prepared) const {
  const std::string_view text = stretch.window->bytes(
      stretch.index % kStretchesInWindow * stretch_bytes(), stretch_bytes() + margin_bytes());
  if (stretches_ == Stretches::data) {
    prepare_data(text.substr(0, text.find('\0')), stretch.index, prepared);
    return;
  }
  if (stretches_ == Stretches::clean) {
    const std::size_t begin = next_record_end(text, 0, layout_);
    const std::size_t end = next_record_end(text, stretch_bytes(), layout_);
    const std::string_view records =
        text.substr(0, next_record_end(text, end, layout_)).substr(std::min(begin, text.size()));
    prepared.bytes = parse_records(options_.target.value_or(SimdTarget::portable), records, layout_,
                                   prepared.batch.boards, prepared.answers)
                         .bytes;
    prepared.is_whole = prepared.bytes > 0 && begin + prepared.bytes == end;
    return;
  }
  // The file's end, a long line and a NUL byte are left to read().
  const std::size_t begin = text.find('\n') + 1;
  const std::size_t end = text.find('\n', stretch_bytes()) + 1;
  const bool starts_at_cut = stretch.index > 0 || begin == 1;
  prepared.is_whole = starts_at_cut && begin < end && !contains(text, '\0');
  prepared.bytes = prepared.is_whole ? end - begin : 0;
  prepared.lines.clear();
  classify_lines(text.substr(begin, prepared.bytes), prepared.lines);
}

// A line may start within a quoted field. So the first that reads as a record is only taken for the
// start of one, and take() sees whether the stretch before ended there.
void BoardReader::prepare_data(std::string_view text, std::uint64_t index,
                               Prepared& prepared) const {
  constexpr int kLinesTried = kRows + 2;  // enough to pass a record with a line for each row
  DataBoards parsed;
  std::size_t begin = 0;
  for (int line = 0; data_ && parsed.bytes == 0 && line < kLinesTried; ++line) {
    begin = text.find('\n', begin) + 1;
    if (begin == 0 || begin > kDataBytes) break;
    parsed =
        parse_data_boards(*data_, text.substr(begin), kDataBytes - begin, options_, prepared.batch);
  }
  prepared.start = stretches_start_ + index * kDataBytes + begin;
  prepared.bytes = parsed.bytes;
  prepared.data_lines = parsed.lines;
}

bool BoardReader::take(Prepared& prepared) {
  BoardBatch& batch = prepared.batch;
  if (stretches_ == Stretches::data) {
    const bool follows = prepared.bytes > 0 && prepared.start == input_.offset();
    if (!follows) batch.clear();
    take_data(follows ? DataBoards{prepared.bytes, prepared.data_lines} : DataBoards{}, batch);
    return follows;
  }
  if (stretches_ == Stretches::clean) {
    take_clean(prepared.bytes, prepared.answers, batch);
    return prepared.is_whole;
  }
  begin(batch);
  batch.clear();
  keeping_errors(batch, [&] {
    std::uint64_t number = input_.line_number();
    for (Line& line : prepared.lines) {
      line.number = ++number;
      careful_.read_line(line, batch);
    }
    input_.skip(prepared.bytes, prepared.lines.size());
    return Pause::none;
  });
  return prepared.is_whole && !error_ && --stretches_left_ > 0;
}

}  // namespace puyo
