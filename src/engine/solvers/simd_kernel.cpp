// Plays boards a vector at a time. After each step the boards that popped are packed together, so
// that one long chain does not keep a vector of finished boards busy.
#include "engine/solvers/simd_kernel.h"

#include <hwy/cache_control.h>

#include <algorithm>
#include <array>

#include "engine/simd/dispatch.h"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "engine/solvers/simd_kernel.cpp"
#include <hwy/foreach_target.h>

#include "engine/solvers/simd_rules-inl.h"

HWY_BEFORE_NAMESPACE();
namespace puyo::HWY_NAMESPACE {
namespace {

constexpr std::size_t kTile = PackedBoards::kTileBoards;
constexpr std::size_t kPassBoards = 512;  // those that pop again fit the first-level cache

// The boards of one pass that are still popping. Each row is one lane of every board; the last
// row has each board's place in the pass.
struct Popping {
  static constexpr std::size_t kStride = kPassBoards + kTile;
  alignas(64) std::array<std::uint32_t, (kBoardLanes + 1) * kStride> rows;
  std::uint32_t* places() { return &rows[kBoardLanes * kStride]; }
};

// Pops, and writes the boards that popped from `to` on, with rubbish in up to a vector's length
// after them. Returns how many.
HWY_INLINE std::size_t pop_and_keep(Boards boards, Lanes places, std::uint32_t* to) {
  const auto kept = pop(boards) != hn::Zero(Tag{});
  HWY_UNROLL(3)
  for (Fold& fold : boards) {
    fold = {hn::Compress(fold.low, kept), hn::Compress(fold.middle, kept),
            hn::Compress(fold.high, kept)};
  }
  store_boards(boards, to, Popping::kStride);
  return hn::CompressStore(places, kept, Tag{}, to + kBoardLanes * Popping::kStride);
}

void save_finals(Popping& popping, std::size_t count, std::size_t first, PackedBoards& finals) {
  for (std::size_t i = 0; i < count; ++i) {
    std::uint32_t* to = finals.lanes(first + popping.places()[i]);
    for (std::size_t lane = 0; lane < kBoardLanes; ++lane)
      to[lane * kTile] = popping.rows[lane * Popping::kStride + i];
  }
}

HWY_INLINE void prefetch_board(const PackedBoards& boards, std::size_t index) {
  if (index >= boards.size()) return;
  for (std::size_t lane = 0; lane < kBoardLanes; ++lane)
    hwy::Prefetch(boards.lanes(index) + lane * kTile);
}

void play_pass(const PackedBoards& input, std::size_t first, std::span<std::uint8_t> chains,
               PackedBoards* finals) {
  Popping popping;
  std::size_t count = 0;
  for (std::size_t i = 0; i < chains.size(); i += kLanes) {
    prefetch_board(input, first + i + kPassBoards / 2);
    const Lanes places = hn::Add(hn::Iota(Tag{}, 0), hn::Set(Tag{}, static_cast<std::uint32_t>(i)));
    count += pop_and_keep(load_boards(input.lanes(first + i), kTile), places, &popping.rows[count]);
  }
  // The last vector may reach past the last board.
  while (count > 0 && popping.places()[count - 1] >= chains.size()) --count;
  std::fill(chains.begin(), chains.end(), 0);
  for (std::uint8_t step = 1; count > 0; ++step) {
    for (std::size_t i = 0; i < count; ++i) chains[popping.places()[i]] = step;
    // Empty boards, which never pop, fill up the last vector.
    for (std::size_t row = 0; row <= kBoardLanes; ++row) {
      hn::StoreU(hn::Zero(Tag{}), Tag{}, &popping.rows[row * Popping::kStride + count]);
    }
    // Two short loops, whose turns the processor can overlap, are quicker than one long one.
    for (std::size_t i = 0; i < count; i += kLanes) {
      Boards boards = load_boards(&popping.rows[i], Popping::kStride);
      fall(boards);
      store_boards(boards, &popping.rows[i], Popping::kStride);
    }
    if (finals != nullptr) save_finals(popping, count, first, *finals);
    std::size_t kept = 0;
    for (std::size_t i = 0; i < count; i += kLanes) {
      kept += pop_and_keep(load_boards(&popping.rows[i], Popping::kStride),
                           hn::Load(Tag{}, popping.places() + i), &popping.rows[kept]);
    }
    count = kept;
  }
}

void play_lanes(const PackedBoards& boards, std::span<std::uint8_t> chains, PackedBoards* finals) {
  if (finals != nullptr) *finals = boards;
  for (std::size_t first = 0; first < boards.size(); first += kPassBoards) {
    play_pass(boards, first, chains.subspan(first, std::min(kPassBoards, boards.size() - first)),
              finals);
  }
}

void apply_lanes(simd::Part part, PackedBoards& packed) {
  for (std::size_t i = 0; i < packed.size(); i += kLanes) {
    Boards boards = load_boards(packed.lanes(i), kTile);
    if (part == simd::Part::pop) {
      pop(boards);
    } else if (part == simd::Part::fall) {
      fall(boards);
    } else {
      const Joins joins = find_joins(boards);
      for (int f = 0; f < kFolds; ++f) boards[f] = {joins.up[f], joins.inward[f], hn::Zero(Tag{})};
    }
    store_boards(boards, packed.lanes(i), kTile);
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
