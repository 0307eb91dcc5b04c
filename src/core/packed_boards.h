#pragma once

#include <array>
#include <cstddef>
#include <cstdint>
#include <span>
#include <vector>

#include "core/board.h"

namespace puyo {

// A cell's code is its place in kCellLetters, and bit p of the code lies in plane p. A column of
// one plane is a 16-bit word with the bottom row in the highest bit:
//
//   bit   15 14 ...  5  4   3..0
//   row   11 10 ...  1  0   zero
//
// so falling is a shift to the left, and adding a value to itself is that shift.
inline constexpr int kPlanes = 3;
inline constexpr int kWords = kPlanes * kColumns;
inline constexpr int kTopRowBit = 16 - kRows;

constexpr int word_index(int plane, int column) { return column * kPlanes + plane; }

using PackedBoard = std::array<std::uint16_t, kWords>;

PackedBoard pack(const Board& board);
Board unpack(const PackedBoard& packed);

// Boards laid out for vector code: the same word of neighbouring boards is contiguous.
class PackedBoards {
 public:
  static constexpr std::size_t kTileBoards = 32;  // the lanes of the widest vector

  PackedBoards() = default;
  explicit PackedBoards(std::span<const Board> boards);

  std::size_t size() const { return size_; }
  // New boards, and the lanes past the last board, hold unspecified words.
  void resize(std::size_t size);
  void push_back(const Board& board);

  PackedBoard get(std::size_t index) const;
  void set(std::size_t index, const PackedBoard& packed);
  Board operator[](std::size_t index) const { return unpack(get(index)); }
  void unpack_into(std::vector<Board>& boards) const;

  // Word 0 of this board. Its word w lies kTileBoards * w further on.
  std::uint16_t* words(std::size_t index) {
    return &tiles_[index / kTileBoards].words[index % kTileBoards];
  }
  const std::uint16_t* words(std::size_t index) const {
    return &tiles_[index / kTileBoards].words[index % kTileBoards];
  }

 private:
  struct alignas(64) Tile {
    std::array<std::uint16_t, kWords * kTileBoards> words;
  };
  std::vector<Tile> tiles_;
  std::size_t size_ = 0;
};

}  // namespace puyo
