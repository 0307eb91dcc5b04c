// The rules of Baekjoon problem 11559, Puyo Puyo. In one step every group of four or more pops, and
// then everything falls; if nothing pops, nothing falls.
//
// All of this header stays as it is in later releases. Every function is safe on any thread.
#pragma once

#include <array>
#include <span>
#include <string>
#include <string_view>
#include <vector>

namespace puyocheck {

// 12 rows of 6 cells from .RGBPY.
class Board {
 public:
  Board() noexcept { cells_.fill('.'); }

  // Twelve rows, the top one first, with any white space or none between them. Anything else
  // throws std::invalid_argument, with the line and the cause.
  static Board from_text(std::string_view text);

  // Twelve lines, each ending in LF: the problem's input.
  std::string to_text() const;

  // The 72 letters, top row first, with no NUL after them. They last as long as the board.
  std::string_view cells() const noexcept { return {cells_.data(), cells_.size()}; }

  bool operator==(const Board&) const = default;

 private:
  std::array<char, 72> cells_{};
};

struct Step {
  Board popped;  // with holes where the groups were
  Board fallen;
  bool operator==(const Step&) const = default;
};

// The number of steps, 0 to 18, by the reference solver.
int answer(const Board& board);

// Each board's answer, by the fastest vector kernel that the processor runs, on the calling thread.
std::vector<int> answers(std::span<const Board> boards);

// The same for boards that lie one after another, each as its 72 letters with nothing between them.
// Anything else throws std::invalid_argument, with the first bad board's index and the cause.
std::vector<int> answers_of_cells(std::string_view cells);

// By the reference solver. There are as many as the answer.
std::vector<Step> steps(const Board& board);

}  // namespace puyocheck
