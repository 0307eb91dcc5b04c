// Letters to planes. Each 128-bit block of a vector reads one board, two rows at a time, and ends
// with a lane for each fold. Four such vectors are then transposed, so that each lane is one board.
// Highway includes this file once for each target.
#if defined(PUYO_SIMD_PACKING_INL_H) == defined(HWY_TARGET_TOGGLE)
#ifdef PUYO_SIMD_PACKING_INL_H
#undef PUYO_SIMD_PACKING_INL_H
#else
#define PUYO_SIMD_PACKING_INL_H
#endif

#include <array>

#include "engine/core/packed_boards.h"
#include "engine/simd/lanes-inl.h"

#if HWY_TARGET != HWY_SCALAR  // which has no byte shuffles

HWY_BEFORE_NAMESPACE();
namespace puyo::HWY_NAMESPACE {

using ByteTag = hn::ScalableTag<std::uint8_t>;
using Bytes = hn::Vec<ByteTag>;
using Block = std::array<std::uint8_t, 16>;  // byte shuffles work within one

inline constexpr std::size_t kBlockBoards = 4;
inline constexpr int kRowPairs = kRows / 2;

// The averaging instruction happens to give each cell letter its own slot of a 16-byte table.
constexpr std::size_t slot(char letter) { return static_cast<std::size_t>(letter + 2) / 2 % 16; }

// What follows a row's cells is sent to slot 0.
alignas(16) inline constexpr Block kSlotMask{15, 15, 15, 15, 15, 15, 0, 0,
                                             15, 15, 15, 15, 15, 15, 0, 0};

// Gives each of two rows eight bytes: its cells fold by fold, then its line end.
constexpr Block row_pair_order(int row_bytes, int skipped) {
  const std::array<int, 8> within_row{
      0, 5, 1, 4, 2, 3, row_bytes > 7 ? 6 : row_bytes - 1, row_bytes - 1};
  Block order{};
  for (int at = 0; at < 16; ++at)
    order[at] = static_cast<std::uint8_t>(skipped + at / 8 * row_bytes + within_row[at % 8]);
  return order;
}

// For each pair of rows: two bits of a letter's code, at the places of the pair's two rows.
using CodeTables = std::array<Block, kRowPairs>;
constexpr CodeTables code_tables(int first_plane) {
  CodeTables tables{};
  for (int pair = 0; pair < kRowPairs; ++pair) {
    for (const char letter : kCellLetters) {
      tables[pair][slot(letter)] = static_cast<std::uint8_t>(
          (kLetterOfCode.find(letter) >> first_plane & 3U) << (kTopRowBit + 2 * pair) % 8);
    }
  }
  return tables;
}

HWY_INLINE Bytes repeat(const Block& block) { return hn::LoadDup128(ByteTag{}, block.data()); }

template <class D>
HWY_INLINE hn::Vec<D> load_blocks(D d, const std::uint8_t* first, std::size_t stride) {
  constexpr std::size_t kBlocks = hn::MaxLanes(D{}) / sizeof(Block);
  if constexpr (kBlocks == 1) {
    return hn::LoadU(d, first);
  } else {
    const hn::Half<D> half;
    return hn::Combine(d, load_blocks(half, first + kBlocks / 2 * stride, stride),
                       load_blocks(half, first, stride));
  }
}

// The last pair is loaded early, to stay within its board.
template <int row_bytes>
HWY_INLINE Bytes load_row_pair(const std::uint8_t* rows, std::size_t block_stride, int pair) {
  constexpr int kSpare = 16 - 2 * row_bytes;
  alignas(16) static constexpr std::array kOrders{row_pair_order(row_bytes, 0),
                                                  row_pair_order(row_bytes, kSpare)};
  const int is_last = pair == kRowPairs - 1 ? 1 : 0;
  return hn::TableLookupBytes(
      load_blocks(ByteTag{}, rows + 2 * row_bytes * pair - is_last * kSpare, block_stride),
      repeat(kOrders[is_last]));
}

struct RowBits {
  Lanes upper, lower;  // from the upper and from the lower row of every pair
};

template <int first_plane>
HWY_INLINE RowBits look_up(const std::array<Bytes, kRowPairs>& slots) {
  alignas(16) static constexpr CodeTables kTables = code_tables(first_plane);
  constexpr int kLowBytePairs = (8 - kTopRowBit) / 2;
  Bytes low = hn::Zero(ByteTag{});
  Bytes high = hn::Zero(ByteTag{});
  HWY_UNROLL(6)
  for (int pair = 0; pair < kRowPairs; ++pair) {
    Bytes& half = pair < kLowBytePairs ? low : high;
    half = half | hn::TableLookupBytes(repeat(kTables[pair]), slots[pair]);
  }
  return {hn::BitCast(Tag{}, hn::InterleaveLower(ByteTag{}, low, high)),
          hn::BitCast(Tag{}, hn::InterleaveUpper(ByteTag{}, low, high))};
}

// One lookup serves planes 0 and 1, which then trade a bit in every pair of rows.
//
//   upper row   u1 u0        plane 0   l0 u0
//   lower row   l1 l0   ->   plane 1   l1 u1
HWY_INLINE std::array<Lanes, kPlanes> planes_of(const std::array<Bytes, kRowPairs>& slots) {
  const RowBits both = look_up<0>(slots);
  const RowBits last = look_up<2>(slots);
  const Lanes traded = (hn::ShiftRight<1>(both.upper) ^ both.lower) & hn::Set(Tag{}, 0x5555'5555);
  return {both.upper ^ hn::Add(traded, traded), both.lower ^ traded,
          last.upper | hn::Add(last.lower, last.lower)};
}

template <class Lane>
HWY_INLINE void interleave(Lanes& a, Lanes& b) {
  const hn::ScalableTag<Lane> tag;
  const auto first = hn::BitCast(tag, a);
  const auto second = hn::BitCast(tag, b);
  a = hn::BitCast(Tag{}, hn::InterleaveLower(tag, first, second));
  b = hn::BitCast(Tag{}, hn::InterleaveUpper(tag, first, second));
}

// Transposes 4 x 4 lanes within each block, and stores the three that are folds.
HWY_INLINE void store_plane(std::array<Lanes, kBlockBoards> v, int plane, std::uint32_t* lanes) {
  for (const int i : {0, 2}) interleave<std::uint32_t>(v[i], v[i + 1]);
  for (const int i : {0, 1}) interleave<std::uint64_t>(v[i], v[i + 2]);
  constexpr std::array kVectorOfFold{0, 2, 1};
  HWY_UNROLL(3)
  for (int fold = 0; fold < kFolds; ++fold) {
    hn::Store(v[kVectorOfFold[fold]], Tag{},
              lanes + lane_index(plane, fold) * PackedBoards::kTileBoards);
  }
}

// Packs kLanes boards that start `stride` bytes apart. Returns the union of what `inspect` makes of
// each pair of rows and their slots.
template <int row_bytes, Bytes (*inspect)(Bytes rows, Bytes slots)>
HWY_INLINE Bytes pack_vector(const char* text, std::size_t stride, std::uint32_t* lanes) {
  const auto* first = reinterpret_cast<const std::uint8_t*>(text);
  std::array<std::array<Lanes, kBlockBoards>, kPlanes> planes;
  Bytes seen = hn::Zero(ByteTag{});
  HWY_UNROLL(1)
  for (std::size_t board = 0; board < kBlockBoards; ++board) {
    std::array<Bytes, kRowPairs> slots;
    HWY_UNROLL(6)
    for (int pair = 0; pair < kRowPairs; ++pair) {
      const Bytes rows =
          load_row_pair<row_bytes>(first + board * stride, kBlockBoards * stride, pair);
      slots[pair] = hn::AverageRound(rows, hn::Set(ByteTag{}, 1)) & repeat(kSlotMask);
      seen = seen | inspect(rows, slots[pair]);
    }
    const std::array<Lanes, kPlanes> packed = planes_of(slots);
    for (int plane = 0; plane < kPlanes; ++plane) planes[plane][board] = packed[plane];
  }
  HWY_UNROLL(3)
  for (int plane = 0; plane < kPlanes; ++plane) store_plane(planes[plane], plane, lanes);
  return seen;
}

}  // namespace puyo::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif
#endif
