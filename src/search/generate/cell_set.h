#pragma once

#include <bit>
#include <cstdint>
#include <vector>

#include "engine/core/board.h"
#include "search/generate/random.h"

namespace puyo {

// Sixteen bits a column, counted up from the floor: a shift by 1 is a move up, by 16 to the right.
__extension__ using CellSet = unsigned __int128;

inline constexpr int kColumnBits = 16;
inline constexpr CellSet kFloor = ((CellSet{1} << (kColumnBits * kColumns)) - 1) / 0xFFFF;
inline constexpr CellSet kWholeBoard = kFloor * ((1U << kRows) - 1);

constexpr CellSet cell_at(int column, int height) {
  return CellSet{1} << (kColumnBits * column + height);
}

constexpr std::uint16_t column_of(CellSet cells, int column) {
  return static_cast<std::uint16_t>(cells >> (kColumnBits * column));
}

constexpr int count_cells(CellSet cells) {
  return std::popcount(static_cast<std::uint64_t>(cells)) +
         std::popcount(static_cast<std::uint64_t>(cells >> 64));
}

constexpr CellSet touching(CellSet cells) {
  return (cells << 1 | cells >> 1 | cells << kColumnBits | cells >> kColumnBits) & kWholeBoard;
}

// Nothing, if there are no cells.
CellSet random_cell(CellSet cells, Random& random);

// Up to `size` joined cells among `allowed`, from `start`. A winding one never touches itself.
CellSet random_blob(CellSet start, int size, CellSet allowed, bool winding, Random& random);

// The 19 four-cell shapes in each column where they fit, standing on the floor.
const std::vector<CellSet>& floor_shapes();
// The same at every height.
const std::vector<CellSet>& placed_shapes();

}  // namespace puyo
