// Plays boards a vector at a time. After each turn the boards that go on are packed together, and
// new ones fill the room, so that one long chain does not keep a vector of finished boards busy.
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
constexpr std::size_t kPassBoards = 4096;

// A board's label is its place in the pass, and in the low byte its steps so far.
constexpr int kPlaceShift = 8;

// The boards that have popped and have yet to fall. Each row is one lane of every board; the last
// row has their labels.
struct Pool {
  static constexpr std::size_t kBoards = 256;  // they stay in the first-level cache
  static constexpr std::size_t kStride = kBoards + kTile;
  alignas(64) std::array<std::uint32_t, (kBoardLanes + 1) * kStride> rows;
  std::uint32_t* labels() { return &rows[kBoardLanes * kStride]; }
};

// Writes the kept boards to a pool's rows from `to` on, with rubbish in up to a vector's length
// after them. Returns how many.
HWY_INLINE std::size_t keep(Boards boards, Lanes labels, hn::Mask<Tag> kept, std::uint32_t* to) {
  // With AVX-512, a permutation takes half the time of a compression.
  const auto order = hn::IndicesFromVec(Tag{}, hn::Compress(hn::Iota(Tag{}, 0), kept));
  HWY_UNROLL(3)
  for (Fold& fold : boards) {
    fold = {hn::TableLookupLanes(fold.low, order), hn::TableLookupLanes(fold.middle, order),
            hn::TableLookupLanes(fold.high, order)};
  }
  store_boards(boards, to, Pool::kStride);
  hn::StoreU(hn::TableLookupLanes(labels, order), Tag{}, to + kBoardLanes * Pool::kStride);
  return hn::CountTrue(Tag{}, kept);
}

HWY_INLINE void prefetch_board(const PackedBoards& boards, std::size_t index) {
  if (index >= boards.size()) return;
  for (std::size_t lane = 0; lane < kBoardLanes; ++lane)
    hwy::Prefetch(boards.lanes(index) + lane * kTile);
}

struct Pass {
  const PackedBoards& input;
  std::size_t first;
  std::span<std::uint8_t> chains;
  PackedBoards* finals;
};

// Pops new boards, from `next` on, until the pool is full of those that did. Returns its new count.
HWY_INLINE std::size_t fill(Pool& pool, std::size_t count, const Pass& pass, std::size_t& next) {
  for (; next < pass.chains.size() && count + kLanes <= Pool::kBoards; next += kLanes) {
    prefetch_board(pass.input, pass.first + next + Pool::kBoards);
    Boards boards = load_boards(pass.input.lanes(pass.first + next), kTile);
    const auto popped = pop(boards) != hn::Zero(Tag{});
    const Lanes labels =
        hn::Add(hn::ShiftLeft<kPlaceShift>(hn::Iota(Tag{}, 0)),
                hn::Set(Tag{}, static_cast<std::uint32_t>(next << kPlaceShift | 1)));
    count += keep(boards, labels, popped, &pool.rows[count]);
  }
  // The last vector may reach past the last board.
  while (count > 0 && pool.labels()[count - 1] >> kPlaceShift >= pass.chains.size()) --count;
  // Empty boards, which never pop, fill up the last vector.
  for (std::size_t row = 0; row <= kBoardLanes; ++row)
    hn::StoreU(hn::Zero(Tag{}), Tag{}, &pool.rows[row * Pool::kStride + count]);
  return count;
}

HWY_INLINE void save_finals(Pool& pool, std::size_t start, std::size_t end, const Pass& pass) {
  for (std::size_t i = start; i < end; ++i) {
    std::uint32_t* to = pass.finals->lanes(pass.first + (pool.labels()[i] >> kPlaceShift));
    for (std::size_t lane = 0; lane < kBoardLanes; ++lane)
      to[lane * kTile] = pool.rows[lane * Pool::kStride + i];
  }
}

// Each board falls, and pops if it has landed. The few that have not land in a later turn, which
// costs less than a branch that the processor cannot foresee. Returns the pool's new count.
HWY_INLINE std::size_t take_turn(Pool& pool, std::size_t count, const Pass& pass) {
  std::array<std::uint32_t, Pool::kStride> ended;
  std::size_t kept = 0;
  for (std::size_t i = 0; i < count; i += kLanes) {
    Boards boards = load_boards(&pool.rows[i], Pool::kStride);
    const Lanes holes = close_some_holes(boards);
    if (HWY_UNLIKELY(pass.finals != nullptr)) {
      store_boards(boards, &pool.rows[i], Pool::kStride);
      save_finals(pool, i, std::min(i + kLanes, count), pass);
    }
    const auto landed = holes == hn::Zero(Tag{});
    const auto goes_on = (pop(boards, landed) | holes) != hn::Zero(Tag{});
    const Lanes labels = hn::Load(Tag{}, pool.labels() + i);
    hn::StoreU(hn::CompressNot(labels, goes_on), Tag{}, &ended[i - kept]);
    kept += keep(boards, hn::Add(labels, hn::IfThenElseZero(landed, hn::Set(Tag{}, 1))), goes_on,
                 &pool.rows[kept]);
  }
  HWY_UNROLL(4)
  for (std::size_t i = 0; i < count - kept; ++i)
    pass.chains[ended[i] >> kPlaceShift] = static_cast<std::uint8_t>(ended[i]);
  return kept;
}

void play_pass(const Pass pass) {
  std::fill(pass.chains.begin(), pass.chains.end(), 0);
  Pool pool;
  std::size_t next = 0;
  std::size_t count = 0;
  while ((count = fill(pool, count, pass, next)) > 0) count = take_turn(pool, count, pass);
}

void play_lanes(const PackedBoards& boards, std::span<std::uint8_t> chains, PackedBoards* finals) {
  if (finals != nullptr) *finals = boards;
  for (std::size_t first = 0; first < boards.size(); first += kPassBoards) {
    play_pass({boards, first, chains.subspan(first, std::min(kPassBoards, boards.size() - first)),
               finals});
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
