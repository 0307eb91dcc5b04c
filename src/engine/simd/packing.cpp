#include "engine/simd/packing.h"

#include <cstring>

#include "engine/simd/dispatch.h"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "engine/simd/packing.cpp"
#include <hwy/foreach_target.h>
#include <algorithm>
#include <utility>

#include "engine/simd/packing-inl.h"

HWY_BEFORE_NAMESPACE();
namespace puyo::HWY_NAMESPACE {
namespace {

#if HWY_TARGET != HWY_SCALAR
HWY_INLINE Bytes find_wrong_letters(Bytes rows, Bytes slots) {
  alignas(16) static constexpr Block kLetterOfSlot = [] {
    Block letters{};
    letters.fill('.');  // which no byte of another slot is
    for (const char letter : kCellLetters)
      letters[slot(letter)] = static_cast<std::uint8_t>(letter);
    return letters;
  }();
  return rows ^ hn::TableLookupBytes(repeat(kLetterOfSlot), slots);
}

// Bit `bit` of a word of four cells, which is one plane of one of them, for each board of a vector.
// Two rows are three words, and `row` is the upper one.
template <int word, int bit>
HWY_INLINE Lanes cell_bit(const std::uint32_t* lanes, int row) {
  constexpr int kCell = 4 * word + bit / kPlanes;
  constexpr int kHalf = word_index(bit % kPlanes, kCell % kColumns);
  constexpr int kFrom = 16 * (kHalf % 2) + kTopRowBit + kCell / kColumns;
  constexpr int kTo = 8 * (bit / kPlanes) + bit % kPlanes;
  const Lanes plane =
      hn::ShiftRightSame(hn::Load(Tag{}, lanes + kHalf / 2 * PackedBoards::kTileBoards), row);
  return hn::ShiftLeft<std::max(kTo - kFrom, 0)>(hn::ShiftRight<std::max(kFrom - kTo, 0)>(plane)) &
         hn::Set(Tag{}, 1U << kTo);
}

template <int word, int... bits>
HWY_INLINE Lanes four_letters(const std::uint32_t* lanes, int row,
                              std::integer_sequence<int, bits...> /*all*/) {
  alignas(16) static constexpr Block kLetters = [] {
    Block letters{};
    std::ranges::copy(kLetterOfCode, letters.begin());
    return letters;
  }();
  const Lanes codes = (cell_bit<word, bits>(lanes, row) | ...);
  return hn::BitCast(Tag{}, hn::TableLookupBytes(repeat(kLetters), hn::BitCast(ByteTag{}, codes)));
}

void unpack_vector(const std::uint32_t* lanes, Board* boards) {
  constexpr auto kBits = std::make_integer_sequence<int, 4 * kPlanes>{};
  alignas(64) std::array<std::array<std::uint32_t, kLanes>, kCells / 4> letters;
  for (int row = 0, word = 0; row < kRows; row += 2, word += 3) {
    hn::Store(four_letters<0>(lanes, row, kBits), Tag{}, letters[word].data());
    hn::Store(four_letters<1>(lanes, row, kBits), Tag{}, letters[word + 1].data());
    hn::Store(four_letters<2>(lanes, row, kBits), Tag{}, letters[word + 2].data());
  }
  for (std::size_t lane = 0; lane < kLanes; ++lane) {
    for (int word = 0; word < kCells / 4; ++word)
      std::memcpy(&boards[lane][4 * word], &letters[word][lane], 4);
  }
}
#endif

bool pack_letters(const char* letters, PackedBoards& packed) {
  std::size_t done = 0;
#if HWY_TARGET != HWY_SCALAR
  Bytes wrong = hn::Zero(ByteTag{});
  for (; done + kLanes <= packed.size(); done += kLanes) {
    wrong = wrong | pack_vector<kColumns, find_wrong_letters>(letters + done * kCells, kCells,
                                                              packed.lanes(done));
  }
  const Bytes none = hn::Zero(ByteTag{});
  if (!hn::AllTrue(ByteTag{}, hn::IfThenZeroElse(repeat(kSlotMask) == none, wrong) == none))
    return false;
#endif
  for (Board board; done < packed.size(); ++done) {
    std::memcpy(&board[0], letters + done * kCells, kCells);
    if (!std::ranges::all_of(board.letters(), is_cell_letter)) return false;
    packed.set(done, pack(board));
  }
  return true;
}

void unpack_letters(const PackedBoards& packed, Board* boards) {
  std::size_t done = 0;
#if HWY_TARGET != HWY_SCALAR
  for (; done + kLanes <= packed.size(); done += kLanes)
    unpack_vector(packed.lanes(done), boards + done);
#endif
  for (; done < packed.size(); ++done) boards[done] = packed[done];
}

}  // namespace
}  // namespace puyo::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
bool puyo::simd::pack(SimdTarget target, std::span<const std::byte> letters, PackedBoards& packed) {
  packed.resize(letters.size() / kCells);
  return PUYO_FOR_TARGET(pack_letters, target)(reinterpret_cast<const char*>(letters.data()),
                                               packed);
}

void puyo::simd::unpack(SimdTarget target, const PackedBoards& packed, std::span<Board> boards) {
  PUYO_FOR_TARGET(unpack_letters, target)(packed, boards.data());
}
#endif
