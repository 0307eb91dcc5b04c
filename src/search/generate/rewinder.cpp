#include "search/generate/rewinder.h"

namespace puyo {

Rewinder::Rewinder(const Board& settled_board) {
  for (int cell = 0; cell < kCells; ++cell) {
    paint(cell_at(cell % kColumns, kRows - 1 - cell / kColumns),
          1 + colour_index(settled_board[cell]));
  }
}

Board Rewinder::board() const {
  Board board;
  for (int column = 0; column < kColumns; ++column) {
    for (int up = 0; up < height(column); ++up) {
      unsigned code = 0;
      for (int p = 0; p < 3; ++p) code |= (column_of(planes_[p], column) >> up & 1U) << p;
      board.at(kRows - 1 - up, column) = static_cast<Cell>(kCellLetters[code]);
    }
  }
  return board;
}

// The rule of engine/solvers/simd_rules-inl.h. Tests hold every generated board against the
// reference.
CellSet Rewinder::popping() const {
  const auto joins = [&](int shift) {
    CellSet different = 0;
    for (const CellSet plane : planes_) different |= plane ^ plane >> shift;
    return puyos() & ~different;
  };
  const CellSet up = joins(1);
  const CellSet right = joins(kColumnBits);
  const auto joined_to = [&](CellSet cells) {
    return (cells >> 1 & up) | (cells & up) << 1 | (cells >> kColumnBits & right) |
           (cells & right) << kColumnBits;
  };
  const CellSet both_axes = (up | up << 1) & (right | right << kColumnBits);
  const CellSet straight = (up & up << 1) | (right & right << kColumnBits);
  const CellSet two = both_axes | straight;
  const CellSet core = (both_axes & straight) | (two & joined_to(two));
  return core | joined_to(core);
}

bool Rewinder::insert(std::span<const CellSet> groups, int colours, Random& random) {
  CellSet cells = 0;
  for (const CellSet group : groups) cells |= group;
  if (cells == 0 || (cells & ~kWholeBoard) != 0) return false;
  Rewinder next = *this;
  for (CellSet rest = cells; rest != 0; rest &= rest - 1) {
    const CellSet cell = rest & -rest;
    const CellSet above = (kWholeBoard + cell) ^ kWholeBoard;  // the carry runs up the column
    for (CellSet& plane : next.planes_) plane += plane & above;
    next.inserted_ += next.inserted_ & above;
  }
  const CellSet filled = next.puyos() | cells;
  const bool stands = ((filled + kFloor) & filled) == 0;
  if (!stands || (filled & ~kWholeBoard) != 0) return false;

  for (const CellSet group : groups) {
    if (!next.paint_apart(group, colours, random)) return false;
  }
  next.inserted_ |= cells;
  *this = next;
  return true;
}

bool Rewinder::paint_apart(CellSet group, int colours, Random& random) {
  const CellSet border = touching(group);
  const int first = random.below(colours);
  for (int tried = 0; tried < colours; ++tried) {
    const int code = 1 + (first + tried) % colours;
    if ((with_code(code) & border) != 0) continue;
    paint(group, code);
    return true;
  }
  return false;
}

bool Rewinder::end_step() {
  if (inserted_ == 0 || popping() != inserted_) return false;
  inserted_ = 0;
  return true;
}

void Rewinder::fill(int column, int height, int colours, Random& random) {
  constexpr int kMostTries = 4 * kRows;  // in some cells, every colour would pop
  const CellSet pops = popping();
  for (int tries = 0; this->height(column) < height && tries < kMostTries; ++tries) {
    Rewinder next = *this;
    next.paint(cell_at(column, this->height(column)), random.between(1, colours));
    if (next.popping() == pops) *this = next;
  }
}

CellSet Rewinder::with_code(int code) const {
  CellSet cells = kWholeBoard;
  for (int p = 0; p < 3; ++p) cells &= (code >> p & 1) != 0 ? planes_[p] : ~planes_[p];
  return cells;
}

void Rewinder::paint(CellSet cells, int code) {
  for (int p = 0; p < 3; ++p) planes_[p] |= (code >> p & 1) != 0 ? cells : 0;
}

}  // namespace puyo
