// The rules for one board in each 32-bit lane; engine/core/packed_boards.h has the layout.
// Highway includes this file once for each target.
#if defined(PUYO_SOLVERS_SIMD_RULES_INL_H) == defined(HWY_TARGET_TOGGLE)
#ifdef PUYO_SOLVERS_SIMD_RULES_INL_H
#undef PUYO_SOLVERS_SIMD_RULES_INL_H
#else
#define PUYO_SOLVERS_SIMD_RULES_INL_H
#endif

#include <array>

#include "engine/core/packed_boards.h"
#include "engine/simd/lanes-inl.h"

HWY_BEFORE_NAMESPACE();
namespace puyo::HWY_NAMESPACE {

struct Fold {
  Lanes low, middle, high;  // the three bits of each cell's code
};
using Boards = std::array<Fold, kFolds>;
using Marks = std::array<Lanes, kFolds>;  // one bit a cell

// What these carry into a lane's other column is always masked by a join.
HWY_INLINE Lanes one_row_down(Lanes bits) { return hn::Add(bits, bits); }
HWY_INLINE Lanes one_row_up(Lanes bits) { return hn::ShiftRight<1>(bits); }

HWY_INLINE Lanes puyos(const Fold& fold) { return fold.low | fold.middle; }

HWY_INLINE Lanes same_colour(const Fold& a, const Fold& b) {
  return hn::AndNot((a.low ^ b.low) | (a.middle ^ b.middle) | (a.high ^ b.high), puyos(a));
}

// The puyos whose neighbour on that side has their colour.
struct Joins {
  Marks up;
  Marks inward;  // towards the board's middle, and from the last fold across it
};

HWY_INLINE Joins find_joins(const Boards& boards) {
  Joins joins;
  HWY_UNROLL(3)
  for (int f = 0; f < kFolds; ++f) {
    const auto& [low, middle, high] = boards[f];
    joins.up[f] =
        same_colour(boards[f], {one_row_down(low), one_row_down(middle), one_row_down(high)});
    joins.inward[f] = same_colour(
        boards[f], f + 1 < kFolds ? boards[f + 1]
                                  : Fold{swap_halves(low), swap_halves(middle), swap_halves(high)});
  }
  return joins;
}

// The puyos at the ends of each join that has a mark at both ends, or at either.
template <bool needs_both>
HWY_INLINE Marks ends_of_joins(const Joins& joins, const Marks& marks) {
  Marks ends;
  Lanes from_outside = hn::Zero(Tag{});
  HWY_UNROLL(3)
  for (int f = 0; f < kFolds; ++f) {
    const Lanes above = one_row_down(marks[f]);
    const Lanes inside = f + 1 < kFolds ? marks[f + 1] : swap_halves(marks[f]);
    const Lanes up = joins.up[f] & (needs_both ? marks[f] & above : marks[f] | above);
    const Lanes inward = joins.inward[f] & (needs_both ? marks[f] & inside : marks[f] | inside);
    ends[f] = up | one_row_up(up) | inward | from_outside;
    from_outside = inward;
  }
  return ends;
}

// A group has four puyos exactly when it has a core: a puyo with three joins, or two joined
// puyos with two joins each. Every puyo of such a group is joined to a core, or is one.
//
//   . r .        r . .
//   r R r        R R r        R is a core
HWY_INLINE Marks find_popping(const Boards& boards) {
  const Joins joins = find_joins(boards);
  Marks two;
  Marks three;
  HWY_UNROLL(3)
  for (int f = 0; f < kFolds; ++f) {
    const Lanes up = joins.up[f];
    const Lanes down = one_row_up(up);
    const Lanes outward = f > 0 ? joins.inward[f - 1] : hn::Zero(Tag{});
    const Lanes inward = joins.inward[f];
    const Lanes both_axes = (up | down) & (outward | inward);
    const Lanes straight = (up & down) | (outward & inward);
    two[f] = both_axes | straight;
    three[f] = both_axes & straight;
  }
  Marks core = ends_of_joins<true>(joins, two);
  HWY_UNROLL(3)
  for (int f = 0; f < kFolds; ++f) core[f] = core[f] | three[f];
  return ends_of_joins<false>(joins, core);
}

// Only the chosen boards pop. Returns lanes that are not zero where something did.
HWY_INLINE Lanes pop(Boards& boards, hn::Mask<Tag> chosen) {
  Marks popping = find_popping(boards);
  HWY_UNROLL(3)
  for (int f = 0; f < kFolds; ++f) {
    popping[f] = hn::IfThenElseZero(chosen, popping[f]);
    boards[f] = {hn::AndNot(popping[f], boards[f].low), hn::AndNot(popping[f], boards[f].middle),
                 hn::AndNot(popping[f], boards[f].high)};
  }
  return popping[0] | popping[1] | popping[2];
}

HWY_INLINE Lanes pop(Boards& boards) { return pop(boards, hn::Zero(Tag{}) == hn::Zero(Tag{})); }

// Negating a word flips every bit beyond its lowest: here, every row under the top puyo.
HWY_INLINE Lanes find_holes(const Fold& fold) {
  return hn::AndNot(puyos(fold), negate_halves(puyos(fold)));
}

// Adding the puyos over the highest hole to the column moves them one row down, into it.
//
//   bottom  1 0 1 0 1 1  top
//         +         1 1
//         = 1 0 1 1 1 0
HWY_INLINE void close_highest_hole(Fold& fold, Lanes& holes) {
  const Lanes over = decrement_halves(holes);  // and the other holes, where no plane has a bit
  holes = holes & over;
  fold = {hn::Add(fold.low, fold.low & over), hn::Add(fold.middle, fold.middle & over),
          hn::Add(fold.high, fold.high & over)};
}

inline constexpr int kUsualHoles = 4;  // in a column: enough for most boards

// Returns lanes that are not zero where holes are left.
HWY_INLINE Lanes close_some_holes(Boards& boards) {
  Lanes left = hn::Zero(Tag{});
  HWY_UNROLL(3)
  for (Fold& fold : boards) {
    Lanes holes = find_holes(fold);
    HWY_UNROLL(4)
    for (int hole = 0; hole < kUsualHoles; ++hole) close_highest_hole(fold, holes);
    left = left | holes;
  }
  return left;
}

HWY_INLINE void fall(Boards& boards) {
  for (int closed = 0; closed < kRows - 1; closed += kUsualHoles) close_some_holes(boards);
}

// A board's lanes lie `stride` apart.
HWY_INLINE Boards load_boards(const std::uint32_t* lanes, std::size_t stride) {
  Boards boards;
  HWY_UNROLL(3)
  for (int f = 0; f < kFolds; ++f) {
    boards[f] = {hn::Load(Tag{}, lanes + lane_index(0, f) * stride),
                 hn::Load(Tag{}, lanes + lane_index(1, f) * stride),
                 hn::Load(Tag{}, lanes + lane_index(2, f) * stride)};
  }
  return boards;
}

HWY_INLINE void store_boards(const Boards& boards, std::uint32_t* lanes, std::size_t stride) {
  HWY_UNROLL(3)
  for (int f = 0; f < kFolds; ++f) {
    hn::StoreU(boards[f].low, Tag{}, lanes + lane_index(0, f) * stride);
    hn::StoreU(boards[f].middle, Tag{}, lanes + lane_index(1, f) * stride);
    hn::StoreU(boards[f].high, Tag{}, lanes + lane_index(2, f) * stride);
  }
}

}  // namespace puyo::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif
