// Clean records, checked and packed a vector at a time.
#include <hwy/cache_control.h>

#include <cstring>

#include "engine/reading/record_layout.h"
#include "engine/simd/dispatch.h"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "engine/reading/vector_parser.cpp"
#include <hwy/foreach_target.h>

#include "engine/simd/packing-inl.h"

HWY_BEFORE_NAMESPACE();
namespace puyo::HWY_NAMESPACE {
namespace {

#if HWY_TARGET == HWY_SCALAR

std::size_t parse_vectors(std::string_view /*text*/, const RecordLayout& /*layout*/,
                          PackedBoards& /*boards*/) {
  return 0;  // this target has no byte shuffles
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
  constexpr std::size_t kVectorBytes = kLanes * kRows * (kColumns + 2);
  constexpr std::size_t kCacheLine = 64;
  if (start + kVectorBytes > text.size()) return;
  for (std::size_t at = 0; at < kVectorBytes; at += kCacheLine) hwy::Prefetch(&text[start + at]);
}

template <bool crlf>
std::size_t parse_vectors_of(std::string_view text, const RecordLayout& layout,
                             PackedBoards& boards) {
  const std::size_t record_bytes = layout.bytes();
  const std::string_view separator = layout.separator();
  std::size_t done = 0;
  for (; done + kLanes <= boards.size(); done += kLanes) {
    const char* records = text.data() + done * record_bytes;
    prefetch(text, done * record_bytes + kAheadBytes);
    const Bytes wrong = pack_vector<kColumns + (crlf ? 2 : 1), find_wrong_bytes<crlf> >(
        records + separator.size(), record_bytes, boards.lanes(done));
    if (!hn::AllTrue(ByteTag{}, wrong == hn::Zero(ByteTag{}))) break;
    if (!separator.empty() && !are_separated(records, record_bytes, separator)) break;
  }
  return done;
}

// Fills `boards` a whole vector at a time, up to the first that is not clean. Returns how many.
std::size_t parse_vectors(std::string_view text, const RecordLayout& layout, PackedBoards& boards) {
  return layout.crlf ? parse_vectors_of<true>(text, layout, boards)
                     : parse_vectors_of<false>(text, layout, boards);
}

#endif

}  // namespace
}  // namespace puyo::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace puyo {

std::size_t parse_records(SimdTarget target, std::string_view text, const RecordLayout& layout,
                          PackedBoards& boards) {
  boards.resize(text.size() / layout.bytes());
  const std::size_t by_vectors = PUYO_FOR_TARGET(parse_vectors, target)(text, layout, boards);
  std::size_t clean = by_vectors;
  while (const auto board = parse_record(text.substr(clean * layout.bytes()), layout)) {
    boards.set(clean++, pack(*board));
  }
  boards.resize(clean == 0 ? 0 : clean - 1);
  return by_vectors;
}

}  // namespace puyo
#endif
