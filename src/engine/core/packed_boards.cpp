#include "engine/core/packed_boards.h"

#include <cstring>

namespace puyo {
namespace {

constexpr auto kCodeOfLetter = [] {
  std::array<std::uint8_t, 128> codes{};
  for (std::size_t code = 0; code < kLetterOfCode.size(); ++code) {
    codes[static_cast<unsigned char>(kLetterOfCode[code])] = static_cast<std::uint8_t>(code);
  }
  return codes;
}();

// Bit i of the index moves to bit 4i, which leaves room to lay the three planes side by side.
constexpr int kHalfColumn = kRows / 2;
constexpr auto kSpread = [] {
  std::array<std::uint32_t, 1U << kHalfColumn> spread{};
  for (std::uint32_t bits = 0; bits < spread.size(); ++bits) {
    for (int bit = 0; bit < kHalfColumn; ++bit) spread[bits] |= (bits >> bit & 1U) << (4 * bit);
  }
  return spread;
}();

std::uint64_t spread(std::uint16_t word) {
  const unsigned rows = word >> kTopRowBit;
  return kSpread[rows % kSpread.size()] | std::uint64_t{kSpread[rows / kSpread.size()]}
                                              << (4 * kHalfColumn);
}

}  // namespace

PackedBoard pack(const Board& board) {
  PackedBoard packed{};
  for (int column = 0; column < kColumns; ++column) {
    std::uint64_t planes = 0;  // 16 bits each
    for (int row = 0; row < kRows; ++row) {
      const std::uint64_t code = kCodeOfLetter[static_cast<std::size_t>(board.at(row, column))];
      planes |= (code * 0x4000'8001 & 0x1'0001'0001) << (kTopRowBit + row);
    }
    for (int plane = 0; plane < kPlanes; ++plane) {
      packed[word_index(plane, column)] = static_cast<std::uint16_t>(planes >> (16 * plane));
    }
  }
  return packed;
}

Board unpack(const PackedBoard& packed) {
  Board board;
  for (int column = 0; column < kColumns; ++column) {
    std::uint64_t codes = 0;
    for (int plane = 0; plane < kPlanes; ++plane) {
      codes |= spread(packed[word_index(plane, column)]) << plane;
    }
    for (int row = 0; row < kRows; ++row) {
      board.at(row, column) = static_cast<Cell>(kLetterOfCode[codes >> (4 * row) & 7]);
    }
  }
  return board;
}

PackedBoards::PackedBoards(std::span<const Board> boards) {
  resize(boards.size());
  for (std::size_t index = 0; index < boards.size(); ++index) set(index, pack(boards[index]));
}

void PackedBoards::resize(std::size_t size) {
  const std::size_t tiles = (size + kTileBoards - 1) / kTileBoards;
  if (tiles > tiles_.size()) tiles_.resize(tiles);
  size_ = size;
}

void PackedBoards::push_back(const Board& board) {
  resize(size_ + 1);
  set(size_ - 1, pack(board));
}

PackedBoard PackedBoards::get(std::size_t index) const {
  PackedBoard packed;
  const std::uint32_t* first = lanes(index);
  for (std::size_t lane = 0; lane < kBoardLanes; ++lane)
    std::memcpy(&packed[2 * lane], first + lane * kTileBoards, sizeof *first);
  return packed;
}

void PackedBoards::set(std::size_t index, const PackedBoard& packed) {
  std::uint32_t* first = lanes(index);
  for (std::size_t lane = 0; lane < kBoardLanes; ++lane)
    std::memcpy(first + lane * kTileBoards, &packed[2 * lane], sizeof *first);
}

bool PackedBoards::is_settled(std::size_t index) const {
  const std::uint32_t* first = lanes(index);
  std::uint32_t floating = 0;
  for (int fold = 0; fold < kFolds; ++fold) {
    const std::uint32_t puyos =
        first[lane_index(0, fold) * kTileBoards] | first[lane_index(1, fold) * kTileBoards];
    floating |= puyos << 1 & ~puyos;
  }
  return (floating & 0xFFF0'FFF0) == 0;
}

}  // namespace puyo
