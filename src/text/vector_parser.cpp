// Each 128-bit block of a vector reads one board, two rows at a time, and ends with a word for
// each column. Eight such vectors are then transposed, so that each lane is one board.
#include "text/vector_parser.h"

#include <array>
#include <cstring>

#include "simd/dispatch.h"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "text/vector_parser.cpp"
#include <hwy/foreach_target.h>

#include "simd/blocks-inl.h"

HWY_BEFORE_NAMESPACE();
namespace puyo::HWY_NAMESPACE {
namespace {

#if HWY_TARGET == HWY_SCALAR

std::size_t parse_vectors(std::string_view /*text*/, const RecordLayout& /*layout*/,
                          PackedBoards& /*boards*/) {
  return 0;  // this target has no byte shuffles
}

#else

using ByteTag = hn::ScalableTag<std::uint8_t>;
using WordTag = hn::ScalableTag<std::uint16_t>;
using Bytes = hn::Vec<ByteTag>;
using Words = hn::Vec<WordTag>;
using Block = std::array<std::uint8_t, kBlockBytes>;

constexpr std::size_t kBlockBoards = 8;
constexpr std::size_t kVectorBoards = kBlocks<ByteTag> * kBlockBoards;
constexpr int kRowPairs = kRows / 2;
constexpr int kLowBytePairs = (8 - kTopRowBit) / 2;

// The averaging instruction happens to give each cell letter its own slot of a 16-byte table.
// Line ends are sent to slot 0, so that one lookup says what every byte should have been.
constexpr std::size_t slot(char letter) { return static_cast<std::size_t>(letter + 2) / 2 % 16; }

alignas(kBlockBytes) constexpr Block kSlotMask{15, 15, 15, 15, 15, 15, 0, 0,
                                               15, 15, 15, 15, 15, 15, 0, 0};
alignas(kBlockBytes) constexpr Block kCrToLf{0, 0, 0, 0, 0, 0, '\r' ^ '\n', 0,
                                             0, 0, 0, 0, 0, 0, '\r' ^ '\n', 0};
alignas(kBlockBytes) constexpr Block kExpected = [] {
  Block expected{};
  expected.fill('\n');  // which, where a cell belongs, goes to a slot of its own:
  expected[slot('\n')] = 0;
  for (const char letter : kCellLetters) expected[slot(letter)] = static_cast<std::uint8_t>(letter);
  return expected;
}();

// Widen two 7-byte rows to 8 bytes each. The last pair is loaded two bytes early, to stay within
// its record.
alignas(kBlockBytes) constexpr Block kWiden{0, 1, 2, 3, 4, 5, 6, 6, 7, 8, 9, 10, 11, 12, 13, 13};
alignas(kBlockBytes) constexpr Block kWidenLast{2, 3,  4,  5,  6,  7,  8,  8,
                                                9, 10, 11, 12, 13, 14, 15, 15};

// For each plane and pair of rows: a letter's bit, at the place of the pair's upper row.
alignas(kBlockBytes) constexpr auto kPlaneBits = [] {
  std::array<std::array<Block, kRowPairs>, kPlanes> tables{};
  for (int plane = 0; plane < kPlanes; ++plane) {
    for (int pair = 0; pair < kRowPairs; ++pair) {
      for (std::size_t code = 0; code < kCellLetters.size(); ++code) {
        tables[plane][pair][slot(kCellLetters[code])] =
            static_cast<std::uint8_t>((code >> plane & 1U) << (kTopRowBit + 2 * pair) % 8);
      }
    }
  }
  return tables;
}();

HWY_INLINE Bytes repeat(const Block& block) { return hn::LoadDup128(ByteTag{}, block.data()); }

template <bool crlf>
HWY_INLINE Bytes load_row_pair(const std::uint8_t* rows, std::size_t block_stride, int pair) {
  const bool last = pair == kRowPairs - 1;
  const int offset = crlf ? 16 * pair : 14 * pair - (last ? 2 : 0);
  const Bytes bytes =
      load_blocks(ByteTag{}, [&](std::size_t b) { return rows + b * block_stride + offset; });
  return crlf ? bytes ^ repeat(kCrToLf)
              : hn::TableLookupBytes(bytes, repeat(last ? kWidenLast : kWiden));
}

// One board in each block. Returns bytes that are not zero if any of them is not clean.
template <bool crlf>
HWY_INLINE Bytes parse_blocks(const std::uint8_t* rows, std::size_t block_stride,
                              std::array<Words, kPlanes>& planes) {
  Bytes wrong = hn::Zero(ByteTag{});
  std::array<Bytes, kRowPairs> slots;
  HWY_UNROLL(6)
  for (int pair = 0; pair < kRowPairs; ++pair) {
    const Bytes bytes = load_row_pair<crlf>(rows, block_stride, pair);
    slots[pair] = hn::AverageRound(bytes, hn::Set(ByteTag{}, 1)) & repeat(kSlotMask);
    wrong = wrong | (bytes ^ hn::TableLookupBytes(repeat(kExpected), slots[pair]));
  }
  HWY_UNROLL(3)
  for (int plane = 0; plane < kPlanes; ++plane) {
    Bytes low = hn::Zero(ByteTag{});
    Bytes high = hn::Zero(ByteTag{});
    HWY_UNROLL(6)
    for (int pair = 0; pair < kRowPairs; ++pair) {
      Bytes& half = pair < kLowBytePairs ? low : high;
      half = half | hn::TableLookupBytes(repeat(kPlaneBits[plane][pair]), slots[pair]);
    }
    const Words upper_rows = hn::BitCast(WordTag{}, hn::InterleaveLower(ByteTag{}, low, high));
    const Words lower_rows = hn::BitCast(WordTag{}, hn::InterleaveUpper(ByteTag{}, low, high));
    planes[plane] = upper_rows | hn::Add(lower_rows, lower_rows);
  }
  return wrong;
}

template <class Lane>
HWY_INLINE void interleave(Words& a, Words& b) {
  const hn::ScalableTag<Lane> tag;
  const auto first = hn::BitCast(tag, a);
  const auto second = hn::BitCast(tag, b);
  a = hn::BitCast(WordTag{}, hn::InterleaveLower(tag, first, second));
  b = hn::BitCast(WordTag{}, hn::InterleaveUpper(tag, first, second));
}

// Transposes 8 x 8 words within each block, and stores the six that are columns.
HWY_INLINE void store_plane(std::array<Words, kBlockBoards> v, int plane, std::uint16_t* words) {
  for (const int i : {0, 2, 4, 6}) interleave<std::uint16_t>(v[i], v[i + 1]);
  for (const int i : {0, 1, 4, 5}) interleave<std::uint32_t>(v[i], v[i + 2]);
  for (const int i : {0, 1, 2}) interleave<std::uint64_t>(v[i], v[i + 4]);
  constexpr std::array kVectorOfColumn{0, 4, 2, 6, 1, 5};
  HWY_UNROLL(6)
  for (int column = 0; column < kColumns; ++column) {
    hn::Store(v[kVectorOfColumn[column]], WordTag{},
              words + word_index(plane, column) * PackedBoards::kTileBoards);
  }
}

bool are_separated(const std::uint8_t* records, std::size_t record_bytes,
                   std::string_view separator) {
  std::uint64_t expected = 0;
  std::uint64_t mask = 0;
  std::memcpy(&expected, separator.data(), separator.size());
  std::memset(&mask, 0xFF, separator.size());
  std::uint64_t wrong = 0;
  for (std::size_t record = 0; record < kVectorBoards; ++record) {
    std::uint64_t start = 0;
    std::memcpy(&start, records + record * record_bytes, sizeof start);
    wrong |= start ^ expected;
  }
  return (wrong & mask) == 0;
}

template <bool crlf>
std::size_t parse_vectors_of(std::string_view text, const RecordLayout& layout,
                             PackedBoards& boards) {
  const std::size_t record_bytes = layout.bytes();
  const std::string_view separator = layout.separator();
  std::size_t done = 0;
  for (; done + kVectorBoards <= boards.size(); done += kVectorBoards) {
    const auto* records = reinterpret_cast<const std::uint8_t*>(text.data()) + done * record_bytes;
    std::array<std::array<Words, kBlockBoards>, kPlanes> planes;
    Bytes wrong = hn::Zero(ByteTag{});
    HWY_UNROLL(1)
    for (std::size_t board = 0; board < kBlockBoards; ++board) {
      std::array<Words, kPlanes> parsed;
      wrong = wrong | parse_blocks<crlf>(records + board * record_bytes + separator.size(),
                                         kBlockBoards * record_bytes, parsed);
      for (int plane = 0; plane < kPlanes; ++plane) planes[plane][board] = parsed[plane];
    }
    if (!hn::AllTrue(ByteTag{}, wrong == hn::Zero(ByteTag{}))) break;
    if (!separator.empty() && !are_separated(records, record_bytes, separator)) break;
    std::uint16_t* words = boards.words(done);
    for (int plane = 0; plane < kPlanes; ++plane) store_plane(planes[plane], plane, words);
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
