#pragma once

#include <array>
#include <cstddef>
#include <cstdint>
#include <span>
#include <string_view>
#include <vector>

#include "engine/core/board.h"

namespace puyo {

// Bit p of a cell's code lies in plane p. Every colour has a bit in plane 0 or 1.
inline constexpr int kPlanes = 3;
inline constexpr std::string_view kLetterOfCode = ".RGB?PY?";

// A column of one plane is a 16-bit word with the bottom row in the highest bit:
//
//   bit   15 14 ...  5  4   3..0
//   row   11 10 ...  1  0   zero
//
// so falling is a shift to the left, and adding a value to itself is that shift.
inline constexpr int kTopRowBit = 16 - kRows;

// The board is folded down its middle, and two columns that meet share a 32-bit lane:
//
//   column   0 1 2 | 3 4 5
//   fold     0 1 2 | 2 1 0
inline constexpr int kFolds = kColumns / 2;
inline constexpr int kBoardLanes = kFolds * kPlanes;

constexpr int lane_index(int plane, int fold) { return fold * kPlanes + plane; }
constexpr int word_index(int plane, int column) {
  return column < kFolds ? 2 * lane_index(plane, column)
                         : 2 * lane_index(plane, kColumns - 1 - column) + 1;
}

using PackedBoard = std::array<std::uint16_t, 2 * kBoardLanes>;

PackedBoard pack(const Board& board);
Board unpack(const PackedBoard& packed);

// Boards laid out for vector code: the same lane of neighbouring boards is contiguous.
class PackedBoards {
 public:
  static constexpr std::size_t kTileBoards = 16;  // the lanes of the widest vector

  PackedBoards() = default;
  explicit PackedBoards(std::span<const Board> boards);

  std::size_t size() const { return size_; }
  // New boards, and the lanes past the last board, are unspecified.
  void resize(std::size_t size);
  void push_back(const Board& board);

  PackedBoard get(std::size_t index) const;
  void set(std::size_t index, const PackedBoard& packed);
  Board operator[](std::size_t index) const { return unpack(get(index)); }
  bool is_settled(std::size_t index) const;

  // Lane 0 of this board. Its lane n lies kTileBoards * n further on.
  std::uint32_t* lanes(std::size_t index) {
    return &tiles_[index / kTileBoards].lanes[index % kTileBoards];
  }
  const std::uint32_t* lanes(std::size_t index) const {
    return &tiles_[index / kTileBoards].lanes[index % kTileBoards];
  }

 private:
  struct alignas(64) Tile {
    std::array<std::uint32_t, kBoardLanes * kTileBoards> lanes;
  };
  std::vector<Tile> tiles_;
  std::size_t size_ = 0;
};

}  // namespace puyo
