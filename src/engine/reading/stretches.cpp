// A regular file is cut at even distances. Each cut then moves to the end of a clean record, or of
// a line, by a rule that the stretches on both sides of it apply alike.
#include <algorithm>

#include "base/text/ascii.h"
#include "engine/reading/board_reader.h"

namespace puyo {
namespace {

constexpr std::size_t kStretchesInWindow = 32;
constexpr std::size_t kLongestLineAtCut = 1024;

void classify_lines(std::string_view text, std::vector<Line>& lines) {
  while (!text.empty()) {
    const auto* end = std::ranges::find_if(text, [](char c) { return c == '\n' || c == '\r'; });
    const auto length = static_cast<std::size_t>(end - text.begin());
    lines.push_back(classify_line(text.substr(0, length), 0));
    text.remove_prefix(length + (text.substr(length).starts_with("\r\n") ? 2 : 1));
  }
}

}  // namespace

BoardReader::Pause BoardReader::offer_stretches(bool are_clean) {
  constexpr std::uint64_t kFewest = 16;
  if (!input_.allows_windows()) return Pause::none;
  are_stretches_clean_ = are_clean;
  careful_stretches_ = are_clean ? 0 : 2 * careful_stretches_ + kFewest;
  stretches_left_ = are_clean ? UINT64_MAX : careful_stretches_;
  // The first cut lies in what has just been read, and so moves to where the reader stands.
  stretches_start_ = input_.offset() - (are_clean ? layout_.bytes() : 1);
  return Pause::in_stretches;
}

std::size_t BoardReader::stretch_bytes() const {
  return are_stretches_clean_ ? kBatchBoards * layout_.bytes() : 32 << 10;
}

// A clean stretch must be followed by one more clean record.
std::size_t BoardReader::margin_bytes() const {
  return are_stretches_clean_ ? 3 * layout_.bytes() : kLongestLineAtCut;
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
  if (are_stretches_clean_) {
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

bool BoardReader::take(Prepared& prepared) {
  BoardBatch& batch = prepared.batch;
  if (are_stretches_clean_) {
    take_clean(prepared.bytes, prepared.answers, batch);
    return prepared.is_whole;
  }
  begin(batch);
  batch.boards.resize(0);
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
