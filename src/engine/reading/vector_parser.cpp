// Clean records, checked and packed a vector at a time.
#include <hwy/cache_control.h>

#include <cstring>

#include "engine/reading/record_layout.h"
#include "engine/simd/dispatch.h"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "engine/reading/vector_parser.cpp"
#include <hwy/foreach_target.h>

#include "base/text/ascii.h"
#include "engine/simd/packing-inl.h"

HWY_BEFORE_NAMESPACE();
namespace puyo::HWY_NAMESPACE {
namespace {

#if HWY_TARGET == HWY_SCALAR

ParsedRecords parse_vectors(std::string_view /*text*/, const RecordLayout& /*layout*/,
                            PackedBoards& /*boards*/, std::uint8_t* /*answers*/) {
  return {};  // this target has no byte shuffles
}

#else

// Line ends are in slot 0, so one lookup says what every byte should have been.
alignas(16) constexpr Block kExpected = [] {
  Block expected{};
  expected.fill('\n');  // which, where a cell belongs, goes to a slot of its own:
  expected[slot('\n')] = 0;
  for (const char letter : kCellLetters) expected[slot(letter)] = static_cast<std::uint8_t>(letter);
  return expected;
}();
alignas(16) constexpr Block kCrToLf{0, 0, 0, 0, 0, 0, '\r' ^ '\n', 0,
                                    0, 0, 0, 0, 0, 0, '\r' ^ '\n', 0};

template <bool crlf>
HWY_INLINE Bytes find_wrong_bytes(Bytes rows, Bytes slots) {
  return (crlf ? rows ^ repeat(kCrToLf) : rows) ^ hn::TableLookupBytes(repeat(kExpected), slots);
}

bool are_separated(const char* records, std::size_t record_bytes, std::string_view separator) {
  std::uint64_t expected = 0;
  std::uint64_t mask = 0;
  std::memcpy(&expected, separator.data(), separator.size());
  std::memset(&mask, 0xFF, separator.size());
  std::uint64_t wrong = 0;
  for (std::size_t record = 0; record < kLanes; ++record) {
    std::uint64_t start = 0;
    std::memcpy(&start, records + record * record_bytes, sizeof start);
    wrong |= start ^ expected;
  }
  return (wrong & mask) == 0;
}

// A mapped file comes from main memory, and the processor does not look past a page's end.
constexpr std::size_t kAheadBytes = 4096;

HWY_INLINE void prefetch(std::string_view text, std::size_t start) {
  constexpr std::size_t kVectorBytes = kLanes * (kRows * (kColumns + 2) + 4);
  constexpr std::size_t kCacheLine = 64;
  if (start + kVectorBytes > text.size()) return;
  for (std::size_t at = 0; at < kVectorBytes; at += kCacheLine) hwy::Prefetch(&text[start + at]);
}

// The length of the answer line that starts here, or 0. It reads up to 12 bytes.
template <bool crlf>
HWY_INLINE std::size_t read_answer_line(const char* line, bool is_labelled, std::uint8_t& answer) {
  constexpr std::string_view kLabel = RecordLayout::kLabel;
  if (is_labelled && std::memcmp(line, kLabel.data(), kLabel.size()) != 0) return 0;
  const char* end = line + (is_labelled ? kLabel.size() : 0);
  if (!is_digit(*end)) return 0;
  answer = static_cast<std::uint8_t>(*end++ - '0');
  if (is_digit(*end)) answer = static_cast<std::uint8_t>(10 * answer + (*end++ - '0'));
  if (crlf && *end != '\r') return 0;
  end += crlf ? 1 : 0;
  return *end == '\n' ? static_cast<std::size_t>(end + 1 - line) : 0;
}

// Records at an even distance, which is how vectors take them.
struct EvenRecords {
  const char* first = nullptr;
  std::size_t stride = 0;
  std::size_t bytes_in_text = 0;  // 0 if an answer line is not clean
};

// Answers of one and of two digits among each other make a copy necessary.
using Room = std::array<char, kLanes * 128>;

template <bool crlf>
HWY_INLINE EvenRecords read_answers(const char* records, const RecordLayout& layout,
                                    std::uint8_t* answers, Room& room) {
  constexpr std::size_t kLongestBoard =
      (RecordLayout::kMaxBlankLines + kRows) * (crlf ? 2 : 1) + kCells;
  const std::size_t board_bytes = layout.board_bytes();
  const bool is_labelled = layout.label_bytes() > 0;
  std::array<std::size_t, kLanes + 1> starts;
  starts[0] = 0;
  for (std::size_t record = 0; record < kLanes; ++record) {
    const std::size_t line = starts[record] + board_bytes;
    const std::size_t length = read_answer_line<crlf>(records + line, is_labelled, answers[record]);
    if (length == 0) return {};
    starts[record + 1] = line + length;
  }
  // There are only two lengths, so the sum says whether they are all the same.
  if (starts[kLanes] == kLanes * starts[1]) return {records, starts[1], starts[kLanes]};
  const std::size_t stride = room.size() / kLanes;
  for (std::size_t record = 0; record < kLanes; ++record)
    std::memcpy(&room[record * stride], records + starts[record], kLongestBoard);
  return {room.data(), stride, starts[kLanes]};
}

template <bool crlf>
ParsedRecords parse_vectors_of(std::string_view text, const RecordLayout& layout,
                               PackedBoards& boards, std::uint8_t* answers) {
  const std::size_t record_bytes = layout.bytes();
  const std::size_t most_read = kLanes * record_bytes + (layout.has_answer() ? kLanes + 8 : 0);
  const std::string_view separator = layout.separator();
  Room room;
  ParsedRecords done;
  while (done.bytes + most_read <= text.size()) {
    prefetch(text, done.bytes + kAheadBytes);
    EvenRecords records{text.data() + done.bytes, record_bytes, kLanes * record_bytes};
    if (layout.has_answer())
      records = read_answers<crlf>(records.first, layout, answers + done.by_vectors, room);
    if (records.bytes_in_text == 0) break;
    const Bytes wrong = pack_vector<kColumns + (crlf ? 2 : 1), find_wrong_bytes<crlf> >(
        records.first + separator.size(), records.stride, boards.lanes(done.by_vectors));
    if (!hn::AllTrue(ByteTag{}, wrong == hn::Zero(ByteTag{}))) break;
    if (!separator.empty() && !are_separated(records.first, records.stride, separator)) break;
    done = {done.bytes + records.bytes_in_text, done.by_vectors + kLanes};
  }
  return done;
}

// Fills `boards` a whole vector at a time, up to the first that is not clean.
ParsedRecords parse_vectors(std::string_view text, const RecordLayout& layout, PackedBoards& boards,
                            std::uint8_t* answers) {
  return layout.crlf ? parse_vectors_of<true>(text, layout, boards, answers)
                     : parse_vectors_of<false>(text, layout, boards, answers);
}

#endif

}  // namespace
}  // namespace puyo::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace puyo {

ParsedRecords parse_records(SimdTarget target, std::string_view text, const RecordLayout& layout,
                            PackedBoards& boards, std::vector<std::uint8_t>& answers) {
  boards.resize(text.size() / layout.bytes());
  answers.resize(boards.size());
  ParsedRecords parsed =
      PUYO_FOR_TARGET(parse_vectors, target)(text, layout, boards, answers.data());
  std::size_t clean = parsed.by_vectors;
  while (const auto record = parse_record(text.substr(parsed.bytes), layout)) {
    answers[clean] = record->answer;
    boards.set(clean++, pack(record->board));
    parsed.bytes += record->bytes;
  }
  if (clean > 0) {
    const bool has_two_digits =
        layout.has_answer() && is_digit(text[parsed.bytes - layout.line_end().size() - 2]);
    parsed.bytes -= layout.bytes() + (has_two_digits ? 1 : 0);
    --clean;
  }
  boards.resize(clean);
  answers.resize(clean);
  return parsed;
}

}  // namespace puyo
#endif
