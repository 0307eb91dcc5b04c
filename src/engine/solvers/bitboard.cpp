#include <array>

#include "engine/solvers/table.h"

namespace puyo {
namespace {

// One bit a cell, in the board's own order: a shift by kColumns moves one row down.
__extension__ using Bits = unsigned __int128;
using Colours = std::array<Bits, kColours.size()>;

constexpr Bits kEveryCell = (Bits{1} << kCells) - 1;
constexpr Bits kLeftColumn = kEveryCell / ((1U << kColumns) - 1);
constexpr Bits kRightColumn = kLeftColumn << (kColumns - 1);

Bits with_neighbours(Bits bits) {
  return bits | bits << kColumns | bits >> kColumns | (bits & ~kRightColumn) << 1 |
         (bits & ~kLeftColumn) >> 1;
}

Bits without_lowest(Bits bits) { return bits & (bits - 1); }

// Every group of four has a puyo with two neighbours of its colour, so only those seed a fill.
Bits with_two_neighbours(Bits colour) {
  const Bits above = colour << kColumns;
  const Bits below = colour >> kColumns;
  const Bits left = (colour & ~kRightColumn) << 1;
  const Bits right = (colour & ~kLeftColumn) >> 1;
  return colour & ((above & below) | (left & right) | ((above | below) & (left | right)));
}

bool pop(Colours& colours) {
  bool popped = false;
  for (Bits& colour : colours) {
    for (Bits seeds = with_two_neighbours(colour); seeds != 0;) {
      Bits group = seeds & ~without_lowest(seeds);
      for (Bits smaller = 0; group != smaller; group = with_neighbours(group) & colour) {
        smaller = group;
      }
      seeds &= ~group;
      if (without_lowest(without_lowest(without_lowest(group))) == 0) continue;
      colour &= ~group;
      popped = true;
    }
  }
  return popped;
}

// Every puyo with a hole anywhere beneath it drops one row, until none has.
void fall(Colours& colours) {
  while (true) {
    Bits puyos = 0;
    for (const Bits colour : colours) puyos |= colour;
    Bits over_a_hole = (kEveryCell & ~puyos) >> kColumns;
    for (int rows = 1; rows < kRows; rows *= 2) over_a_hole |= over_a_hole >> (rows * kColumns);
    if ((puyos & over_a_hole) == 0) return;
    for (Bits& colour : colours) {
      colour = (colour & ~over_a_hole) | (colour & over_a_hole) << kColumns;
    }
  }
}

// Eight cells at a time are the bytes of a word; these turn a bit of each byte into a byte of bits.
//
//   00 01 00 00 00 00 01 01  <->  0b01000011
//
// A product lays shifted copies over each other. Adding 0x7F sets a byte's top bit unless it was
// zero, and cannot carry, since no byte is over 0x80.
constexpr std::uint64_t kEachByte = 0x0101'0101'0101'0101;
constexpr int kBytes = 8;

std::uint64_t gather_bits(std::uint64_t bytes) { return bytes * 0x0102'0408'1020'4080 >> 56; }

std::uint64_t scatter_bits(std::uint64_t bits) {
  return ((bits * kEachByte & 0x8040'2010'0804'0201) + 0x7F * kEachByte) >> 7 & kEachByte;
}

Colours to_bits(const Board& board) {
  Colours colours{};
  for (int first = kCells - kBytes; first >= 0; first -= kBytes) {
    std::uint64_t letters = 0;
    for (int i = 0; i < kBytes; ++i) {
      letters |= static_cast<std::uint64_t>(board[first + i]) << (8 * i);
    }
    for (std::size_t c = 0; c < colours.size(); ++c) {
      const std::uint64_t difference =
          letters ^ static_cast<std::uint64_t>(kColours[c]) * kEachByte;
      const std::uint64_t equal = ~(difference + 0x7F * kEachByte) >> 7 & kEachByte;
      colours[c] = colours[c] << kBytes | gather_bits(equal);
    }
  }
  return colours;
}

Board to_board(Colours colours) {
  Board board;
  for (int first = 0; first < kCells; first += kBytes) {
    std::uint64_t letters = '.' * kEachByte;
    for (std::size_t c = 0; c < colours.size(); ++c) {
      letters += scatter_bits(static_cast<std::uint8_t>(colours[c])) *
                 (static_cast<std::uint64_t>(kColours[c]) - '.');
      colours[c] >>= kBytes;
    }
    for (int i = 0; i < kBytes; ++i) board[first + i] = static_cast<Cell>(letters >> (8 * i));
  }
  return board;
}

Ending play(const Board& board) {
  Colours colours = to_bits(board);
  int chains = 0;
  for (; pop(colours); ++chains) fall(colours);
  return {chains, to_board(colours)};
}

bool pop_board(Board& board) {
  Colours colours = to_bits(board);
  const bool popped = pop(colours);
  board = to_board(colours);
  return popped;
}

void fall_board(Board& board) {
  Colours colours = to_bits(board);
  fall(colours);
  board = to_board(colours);
}

}  // namespace

Solver bitboard_solver() {
  const auto trace = [](const Board& board) { return trace_steps(pop_board, fall_board, board); };
  return one_board_solver("bitboard", "one 72-bit mask a colour", play, trace, fall_board);
}

}  // namespace puyo
