#pragma once

#include <array>
#include <cstddef>
#include <optional>
#include <string>
#include <string_view>

namespace puyo {

inline constexpr int kRows = 12;
inline constexpr int kColumns = 6;
inline constexpr int kCells = kRows * kColumns;
inline constexpr int kGroupToPop = 4;
inline constexpr int kMaxChains = kCells / kGroupToPop;

// A cell is stored as its letter, so a board's memory is its 72-character text.
enum class Cell : char {
  empty = '.',
  red = 'R',
  green = 'G',
  blue = 'B',
  purple = 'P',
  yellow = 'Y',
};

inline constexpr std::array kColours{Cell::red, Cell::green, Cell::blue, Cell::purple,
                                     Cell::yellow};
inline constexpr std::string_view kCellLetters = ".RGBPY";

constexpr bool is_cell_letter(char letter) {
  return letter == '.' || letter == 'R' || letter == 'G' || letter == 'B' || letter == 'P' ||
         letter == 'Y';
}

// Its place in kColours.
constexpr int colour_index(Cell colour) {
  return static_cast<int>(kCellLetters.find(static_cast<char>(colour))) - 1;
}

// Row 0 is the top row. A cell's index is row * kColumns + column.
class Board {
 public:
  constexpr Board() noexcept { cells_.fill(Cell::empty); }

  constexpr Cell& operator[](int index) { return cells_[index]; }
  constexpr Cell operator[](int index) const { return cells_[index]; }
  constexpr Cell& at(int row, int column) { return (*this)[row * kColumns + column]; }
  constexpr Cell at(int row, int column) const { return (*this)[row * kColumns + column]; }

  // The 72 letters, top row first.
  std::string_view letters() const { return {reinterpret_cast<const char*>(&cells_), kCells}; }
  std::string_view row(int row) const {
    return letters().substr(static_cast<std::size_t>(row) * kColumns, kColumns);
  }

  bool operator==(const Board& other) const { return letters() == other.letters(); }
  bool operator<(const Board& other) const { return letters() < other.letters(); }

 private:
  std::array<Cell, kCells> cells_{};
};

constexpr bool on_board(int row, int column) {
  return row >= 0 && row < kRows && column >= 0 && column < kColumns;
}

// Whole rows of cell letters, which become the bottom of the board. Nothing if they are not that.
std::optional<Board> board_from_letters(std::string_view letters);

// Twelve lines, each ending in LF: the problem's input.
std::string board_text(const Board& board);

int count_puyos(const Board& board);

// A total order, with the smallest boards first.
bool has_fewer_puyos(const Board& one, const Board& other);

// The first row that holds a puyo, or kRows.
int top_row(const Board& board);

// No puyo stands above an empty cell.
bool is_settled(const Board& board);

// The example in the problem's statement. Its answer is 3.
Board sample_board();

}  // namespace puyo
