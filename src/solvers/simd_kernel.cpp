// Plays boards a vector at a time. After each step the boards that popped are packed together, so
// that one long chain does not keep a vector of finished boards busy.
#include "solvers/simd_kernel.h"

#include <algorithm>
#include <array>
#include <bit>

#include "simd/dispatch.h"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "solvers/simd_kernel.cpp"
#include <hwy/foreach_target.h>

#include "solvers/simd_rules-inl.h"

HWY_BEFORE_NAMESPACE();
namespace puyo::HWY_NAMESPACE {
namespace {

constexpr std::size_t kTile = PackedBoards::kTileBoards;
constexpr std::size_t kPassBoards = 1024;  // those that pop again fit the first-level cache

// The boards of one pass that are still popping. Each row is one word of every board; the last
// row has each board's place in the pass.
struct Popping {
  static constexpr std::size_t kStride = kPassBoards + kTile;
  alignas(64) std::array<std::uint16_t, (kWords + 1) * kStride> rows;
  std::uint16_t* places() { return &rows[kWords * kStride]; }
};

#if HWY_TARGET == HWY_SCALAR

class Packer {
 public:
  explicit Packer(hn::Mask<Tag> kept) : count_(hn::CountTrue(Tag{}, kept)) {}
  static void store(Lanes lanes, std::uint16_t* to) { hn::StoreU(lanes, Tag{}, to); }
  std::size_t count() const { return count_; }

 private:
  std::size_t count_;
};

#else

// For each choice among a block's eight lanes, the byte shuffle that moves them to its front.
constexpr std::size_t kBlockLanes = kBlockBytes / sizeof(std::uint16_t);
alignas(kBlockBytes) constexpr auto kToFront = [] {
  std::array<std::array<std::uint16_t, kBlockLanes>, 1U << kBlockLanes> shuffles{};
  for (unsigned chosen = 0; chosen < shuffles.size(); ++chosen) {
    std::size_t next = 0;
    for (unsigned lane = 0; lane < kBlockLanes; ++lane) {
      if ((chosen >> lane & 1U) == 0) continue;
      shuffles[chosen][next++] = static_cast<std::uint16_t>(0x0100 + 0x0202 * lane);
    }
  }
  return shuffles;
}();

// Stores the kept lanes of a vector side by side, and rubbish in up to a vector's length after
// them. Highway's CompressStore would work out the shuffle anew for each of a board's words.
class Packer {
 public:
  HWY_INLINE explicit Packer(hn::Mask<Tag> kept) {
    std::array<std::uint8_t, 8> chosen{};
    hn::StoreMaskBits(Tag{}, kept, chosen.data());
    shuffle_ = load_blocks(Tag{}, [&](std::size_t b) { return kToFront[chosen[b]].data(); });
    for (std::size_t b = 0; b < kBlocks<Tag>; ++b) {
      starts_[b + 1] = starts_[b] + hwy::PopCount(chosen[b]);
    }
  }
  HWY_INLINE void store(Lanes lanes, std::uint16_t* to) const {
    store_blocks(hn::TableLookupBytes(lanes, shuffle_), Tag{},
                 [&](std::size_t b) { return to + starts_[b]; });
  }
  std::size_t count() const { return starts_.back(); }

 private:
  Lanes shuffle_;
  std::array<std::size_t, kBlocks<Tag> + 1> starts_{};
};

#endif

// Pops the first `used` lanes, and writes those that popped from `to` on. Returns how many.
HWY_INLINE std::size_t pop_and_keep(Boards& boards, Lanes places, std::size_t used,
                                    std::uint16_t* to) {
  const Lanes popped = pop(boards);
  const Packer packer(
      hn::And(popped != hn::Zero(Tag{}), hn::FirstN(Tag{}, std::min(used, kLanes))));
  HWY_UNROLL(6)
  for (int c = 0; c < kColumns; ++c) {
    packer.store(boards[c].low, to + word_index(0, c) * Popping::kStride);
    packer.store(boards[c].middle, to + word_index(1, c) * Popping::kStride);
    packer.store(boards[c].high, to + word_index(2, c) * Popping::kStride);
  }
  packer.store(places, to + kWords * Popping::kStride);
  return packer.count();
}

HWY_NOINLINE void save_finals(const Boards& boards, const std::uint16_t* places, std::size_t used,
                              std::size_t first, PackedBoards& finals) {
  alignas(64) std::array<std::uint16_t, kWords * kLanes> words;
  store_boards(boards, words.data(), kLanes);
  for (std::size_t lane = 0; lane < used; ++lane) {
    std::uint16_t* to = finals.words(first + places[lane]);
    for (std::size_t word = 0; word < kWords; ++word)
      to[word * kTile] = words[word * kLanes + lane];
  }
}

template <bool with_finals>
void play_pass(const PackedBoards& input, std::size_t first, std::span<std::uint8_t> chains,
               PackedBoards* finals) {
  Popping popping;
  std::size_t count = 0;
  for (std::size_t i = 0; i < chains.size(); i += kLanes) {
    Boards boards = load_boards(input.words(first + i), kTile);
    count += pop_and_keep(boards, hn::Iota(Tag{}, static_cast<std::uint16_t>(i)), chains.size() - i,
                          &popping.rows[count]);
  }
  std::fill(chains.begin(), chains.end(), 0);
  for (std::uint8_t step = 1; count > 0; ++step) {
    for (std::size_t i = 0; i < count; ++i) chains[popping.places()[i]] = step;
    for (std::size_t word = 0; word <= kWords; ++word) {
      hn::StoreU(hn::Zero(Tag{}), Tag{}, &popping.rows[word * Popping::kStride + count]);
    }
    std::size_t kept = 0;
    for (std::size_t i = 0; i < count; i += kLanes) {
      Boards boards = load_boards(&popping.rows[i], Popping::kStride);
      fall(boards);
      const std::uint16_t* places = popping.places() + i;
      if constexpr (with_finals) {
        save_finals(boards, places, std::min(kLanes, count - i), first, *finals);
      }
      kept += pop_and_keep(boards, hn::Load(Tag{}, places), count - i, &popping.rows[kept]);
    }
    count = kept;
  }
}

void play_lanes(const PackedBoards& boards, std::span<std::uint8_t> chains, PackedBoards* finals) {
  if (finals != nullptr) *finals = boards;
  const auto pass = finals != nullptr ? play_pass<true> : play_pass<false>;
  for (std::size_t first = 0; first < boards.size(); first += kPassBoards) {
    pass(boards, first, chains.subspan(first, std::min(kPassBoards, boards.size() - first)),
         finals);
  }
}

void apply_lanes(simd::Part part, PackedBoards& packed) {
  for (std::size_t i = 0; i < packed.size(); i += kLanes) {
    Boards boards = load_boards(packed.words(i), kTile);
    if (part == simd::Part::pop) {
      pop(boards);
    } else if (part == simd::Part::fall) {
      fall(boards);
    } else {
      const Joins joins = find_joins(boards);
      for (int c = 0; c < kColumns; ++c) boards[c] = {joins.up[c], joins.right[c], hn::Zero(Tag{})};
    }
    store_boards(boards, packed.words(i), kTile);
  }
}

}  // namespace
}  // namespace puyo::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace puyo::simd {

void play(SimdTarget target, const PackedBoards& boards, std::span<std::uint8_t> chains,
          PackedBoards* finals) {
  PUYO_FOR_TARGET(play_lanes, target)(boards, chains, finals);
}

void apply(SimdTarget target, Part part, PackedBoards& boards) {
  PUYO_FOR_TARGET(apply_lanes, target)(part, boards);
}

}  // namespace puyo::simd
#endif
