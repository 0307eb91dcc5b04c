// The rules for one board in each 16-bit lane; core/packed_boards.h has the layout.
// Highway includes this file once for each target.
#if defined(PUYO_SOLVERS_SIMD_RULES_INL_H) == defined(HWY_TARGET_TOGGLE)
#ifdef PUYO_SOLVERS_SIMD_RULES_INL_H
#undef PUYO_SOLVERS_SIMD_RULES_INL_H
#else
#define PUYO_SOLVERS_SIMD_RULES_INL_H
#endif

#include <array>

#include "core/packed_boards.h"
#include "simd/blocks-inl.h"

HWY_BEFORE_NAMESPACE();
namespace puyo::HWY_NAMESPACE {

using Tag = hn::ScalableTag<std::uint16_t>;
using Lanes = hn::Vec<Tag>;
inline constexpr std::size_t kLanes = hn::MaxLanes(Tag{});

struct Column {
  Lanes low, middle, high;  // the three bits of each cell's code
};
using Boards = std::array<Column, kColumns>;
using Marks = std::array<Lanes, kColumns>;  // one bit a cell

HWY_INLINE Lanes one_row_down(Lanes bits) { return hn::Add(bits, bits); }
HWY_INLINE Lanes one_row_up(Lanes bits) { return hn::ShiftRight<1>(bits); }
HWY_INLINE Lanes puyos(const Column& column) { return column.low | column.middle | column.high; }

HWY_INLINE Lanes same_colour(const Column& a, const Column& b) {
  return hn::AndNot((a.low ^ b.low) | (a.middle ^ b.middle) | (a.high ^ b.high), puyos(a));
}

// The puyos whose neighbour on that side has their colour.
struct Joins {
  Marks up;
  Marks right;
};

HWY_INLINE Joins find_joins(const Boards& boards) {
  Joins joins;
  HWY_UNROLL(6)
  for (int c = 0; c < kColumns; ++c) {
    const Column& here = boards[c];
    joins.up[c] = same_colour(
        here, {one_row_down(here.low), one_row_down(here.middle), one_row_down(here.high)});
    joins.right[c] = c + 1 < kColumns ? same_colour(here, boards[c + 1]) : hn::Zero(Tag{});
  }
  return joins;
}

// The puyos of one column that are joined to a marked puyo.
HWY_INLINE Lanes joined_to(const Marks& marks, const Joins& joins, int c) {
  Lanes joined = (one_row_down(marks[c]) & joins.up[c]) | one_row_up(marks[c] & joins.up[c]);
  if (c > 0) joined = joined | (marks[c - 1] & joins.right[c - 1]);
  if (c + 1 < kColumns) joined = joined | (marks[c + 1] & joins.right[c]);
  return joined;
}

// A group has four puyos exactly when it has a core: a puyo with three joins, or two joined
// puyos with two joins each. Every other puyo of such a group is joined to a core.
//
//   . r .        r . .
//   r R r        R R r        R is a core
HWY_INLINE Marks find_popping(const Boards& boards) {
  const Joins joins = find_joins(boards);
  Marks two;
  Marks three;
  HWY_UNROLL(6)
  for (int c = 0; c < kColumns; ++c) {
    const Lanes up = joins.up[c];
    const Lanes down = one_row_up(up);
    const Lanes left = c > 0 ? joins.right[c - 1] : hn::Zero(Tag{});
    const Lanes right = joins.right[c];
    const Lanes both_axes = (up | down) & (left | right);
    const Lanes straight = (up & down) | (left & right);
    two[c] = both_axes | straight;
    three[c] = both_axes & straight;
  }
  Marks core;
  HWY_UNROLL(6)
  for (int c = 0; c < kColumns; ++c) core[c] = three[c] | (two[c] & joined_to(two, joins, c));
  Marks popping;
  HWY_UNROLL(6)
  for (int c = 0; c < kColumns; ++c) popping[c] = core[c] | joined_to(core, joins, c);
  return popping;
}

// Returns lanes that are not zero where something popped.
HWY_INLINE Lanes pop(Boards& boards) {
  const Marks popping = find_popping(boards);
  Lanes any = hn::Zero(Tag{});
  HWY_UNROLL(6)
  for (int c = 0; c < kColumns; ++c) {
    boards[c] = {hn::AndNot(popping[c], boards[c].low), hn::AndNot(popping[c], boards[c].middle),
                 hn::AndNot(popping[c], boards[c].high)};
    any = any | popping[c];
  }
  return any;
}

// Negating a word flips every bit beyond its lowest: here, every row under the top puyo.
HWY_INLINE Lanes find_holes(const Column& column) {
  const Lanes filled = puyos(column);
  return hn::AndNot(filled, hn::Sub(hn::Zero(Tag{}), filled));
}

// Adding the puyos over the highest hole to the column moves them one row down, into it.
//
//   bottom  1 0 1 0 1 1  top
//         +         1 1
//         = 1 0 1 1 1 0
HWY_INLINE void close_highest_hole(Column& column, Lanes& holes) {
  const Lanes one = hn::Set(Tag{}, 1);
  const Lanes borrowed = hn::SaturatedSub(holes, one);
  const Lanes over = hn::AndNot(holes, borrowed);
  holes = holes & borrowed;
  column = {hn::Add(column.low, column.low & over), hn::Add(column.middle, column.middle & over),
            hn::Add(column.high, column.high & over)};
}

HWY_INLINE void fall(Boards& boards) {
  // Enough for most columns, so that the loop after it is rarely entered.
  constexpr int kUsualHoles = 5;
  Marks holes;
  Lanes left = hn::Zero(Tag{});
  HWY_UNROLL(6)
  for (int c = 0; c < kColumns; ++c) {
    holes[c] = find_holes(boards[c]);
    HWY_UNROLL(5)
    for (int hole = 0; hole < kUsualHoles; ++hole) close_highest_hole(boards[c], holes[c]);
    left = left | holes[c];
  }
  while (!hn::AllTrue(Tag{}, left == hn::Zero(Tag{}))) {
    left = hn::Zero(Tag{});
    HWY_UNROLL(6)
    for (int c = 0; c < kColumns; ++c) {
      close_highest_hole(boards[c], holes[c]);
      close_highest_hole(boards[c], holes[c]);
      left = left | holes[c];
    }
  }
}

// A board's words lie `stride` apart.
HWY_INLINE Boards load_boards(const std::uint16_t* words, std::size_t stride) {
  Boards boards;
  HWY_UNROLL(6)
  for (int c = 0; c < kColumns; ++c) {
    boards[c] = {hn::Load(Tag{}, words + word_index(0, c) * stride),
                 hn::Load(Tag{}, words + word_index(1, c) * stride),
                 hn::Load(Tag{}, words + word_index(2, c) * stride)};
  }
  return boards;
}

HWY_INLINE void store_boards(const Boards& boards, std::uint16_t* words, std::size_t stride) {
  for (int c = 0; c < kColumns; ++c) {
    hn::Store(boards[c].low, Tag{}, words + word_index(0, c) * stride);
    hn::Store(boards[c].middle, Tag{}, words + word_index(1, c) * stride);
    hn::Store(boards[c].high, Tag{}, words + word_index(2, c) * stride);
  }
}

}  // namespace puyo::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif
