// What the slips of bit-parallel solvers do, said cell by cell.
#include <algorithm>
#include <cstdlib>

#include "search/faults/fault.h"
#include "search/faults/textbook.h"
#include "search/generate/edits.h"

namespace puyo {
namespace {

int count_joins(const Board& board, int cell) {
  return static_cast<int>(std::count_if(neighbours(cell).begin(), neighbours(cell).end(),
                                        [&](int next) { return board[next] == board[cell]; }));
}

}  // namespace

std::vector<Fault> bitboard_faults() {
  return {
      {"columns-bleed",
       "A vertical shift carries the top of one column into the bottom of the next.",
       "Mask the shift, or leave a spare bit between columns.",
       [](Textbook& s) {
         s.moves = [](int cell) {
           return moves_by(cell,
                           {{-1, 0}, {1, 0}, {0, -1}, {0, 1}, {kRows - 1, 1}, {1 - kRows, -1}});
         };
       }},
      {"only-64-cells", "The board's top 8 cells are lost.", "72 cells do not fit in 64 bits.",
       [](Textbook& s) {
         s.forget = [&s] {
           s.seen.reset();
           for (int cell = 0; cell < kCells - 64; ++cell) s.board[cell] = Cell::empty;
         };
       }},
      {"two-bit-colours", "Y is taken for R.",
       "Five colours and the empty cell need three bit planes.",
       [](Textbook& s) {
         s.joins = [&s](int from, int to) {
           const auto code = [&](int cell) {
             return s.board[cell] == Cell::yellow ? Cell::red : s.board[cell];
           };
           return code(from) == code(to);
         };
       }},
      {"fill-stops-early",
       "The flood fill grows a fixed number of times and cuts long groups short.",
       "Grow until nothing changes.",
       [](Textbook& s) {
         s.flood = [&s](int start) {
           s.joins = [&s, start](int from, int to) {
             const int reach = std::abs(to / kColumns - start / kColumns) +
                               std::abs(to % kColumns - start % kColumns);
             return reach <= 4 && s.board[from] == s.board[to];
           };
           return s.flood_fill(start);
         };
       }},
      {"needs-three-joins", "Only groups with a puyo that has three equal neighbours pop.",
       "Two joined puyos with two each make a group too.",
       [](Textbook& s) {
         s.pops = [&s](const Cells& group) {
           return std::any_of(group.begin(), group.end(),
                              [&](int cell) { return count_joins(s.board, cell) >= 3; });
         };
       }},
      {"ends-not-erased", "Only puyos with two or more equal neighbours are erased.",
       "Grow the mask once more to take in the group's ends.",
       [](Textbook& s) {
         s.erase = [&s, right = s.erase](const Cells& group) {
           Cells inner;
           std::ranges::copy_if(group, std::back_inserter(inner),
                                [&](int cell) { return count_joins(s.board, cell) >= 2; });
           right(inner);
         };
       }},
      {"falls-at-most-seven", "Falls of 8 or more rows come up short.",
       "Compressing 12 bits takes four stages, of 1, 2, 4 and 8.",
       [](Textbook& s) {
         s.fall_column = [](Column& column) {
           int holes = 0;
           for (int row = kRows - 1; row >= 0; --row) {
             if (column[row] == Cell::empty) {
               ++holes;
             } else {
               std::swap(column[row], column[row + holes % 8]);
             }
           }
         };
       }},
  };
}

}  // namespace puyo
