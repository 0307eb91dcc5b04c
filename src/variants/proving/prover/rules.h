// The game, as the prover knows it.
//
// The variant's circuit has one variable for each cell of each board of a game: board 0 is the
// input, and board n is what n steps leave. Its value is the cell's colour, and whether it pops.
// `Game` turns such variables into gates over free bits.
#pragma once

#include <functional>
#include <map>
#include <string>

#include "engine/core/board.h"
#include "variants/proving/prover/arithmetic.h"

namespace puyo::prover {

inline constexpr int kColourCount = static_cast<int>(kColours.size());
inline constexpr int kLastBoard = kMaxChains;  // on which nothing can pop

// Cells are numbered up each column in turn, which keeps decision diagrams narrow.
constexpr int cell_of_index(int index) {
  return index % kColumns * kRows + (kRows - 1 - index / kColumns);
}

// A cell's values, each as a set of one.
inline constexpr unsigned kEmpty = 1;
constexpr unsigned staying(int colour) { return 2U << colour; }
constexpr unsigned popping(int colour) { return staying(colour) << kColourCount; }
inline constexpr int kCellValues = 1 + 2 * kColourCount;
inline constexpr unsigned kAnyPopping = popping(kColourCount) - popping(0);

constexpr bool is_of_colour_alone(unsigned values) {
  return (values & kAnyPopping) >> kColourCount == (values & ~kAnyPopping & ~kEmpty);
}

using Colours = std::vector<int>;  // places in kColours; at least one

// What the rules say, in the variant's circuit.
class Boards {
 public:
  Boards(Circuit& circuit, Colours colours);

  const Colours& colours() const { return colours_; }
  unsigned possible_values() const { return possible_; }

  Bit has(int board, int cell, unsigned values) const;
  Word letter(int board, int cell) const;
  Word popping_cells(int board) const;
  Bit pops(int board) const;
  Bit has_answer(int answer) const;
  // True of every game, but not of boards that are chosen one by one: a board on which nothing pops
  // stays as it is, and each step takes at least four of the 72 puyos.
  Bit can_be_one_game(int last_board) const;

 private:
  Circuit& circuit_;
  Colours colours_;
  unsigned possible_ = kEmpty;
};

// How much of a game is left open. The more, the easier a question is, and what is impossible then
// is impossible in every real game.
struct Abstraction {
  int last_free_board = 0;     // up to this one, each is any settled board, whatever came before
  bool has_free_pops = false;  // and any of its puyos may pop
  bool has_free_rest = false;  // and a gate that depends on no cell may be any bit
};

class Game {
 public:
  // The free bits of a cell: whether it is filled, its colour, and whether it pops.
  static constexpr int kBitsOfCell = 8;
  static constexpr int kPopBit = kBitsOfCell - 1;
  static constexpr std::uint32_t free_bit(int board, int cell, int bit) {
    return (board * kCells + cell) * kBitsOfCell + bit;
  }
  using FreeBits = std::function<Bit(std::uint32_t)>;

  Game(Circuit& circuit, Colours colours, Abstraction abstraction, FreeBits free_bits)
      : circuit_(circuit),
        colours_(std::move(colours)),
        abstraction_(abstraction),
        free_bits_(std::move(free_bits)) {}

  const Abstraction& abstraction() const { return abstraction_; }

  // For an input of the variant's circuit.
  Bit meaning(Test test);

 private:
  using ByColour = std::array<Bit, kColourCount>;

  ByColour colour(int board, int cell);
  Bit pops(int board, int cell, int own);
  void choose_column(int board, int column);
  void drop_column(int board, int column);

  Circuit& circuit_;
  Colours colours_;
  Abstraction abstraction_;
  FreeBits free_bits_;
  std::map<std::pair<int, int>, ByColour> cells_;
  std::map<std::array<int, 3>, Bit> pops_;
};

}  // namespace puyo::prover
