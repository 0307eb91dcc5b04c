#include <algorithm>
#include <utility>

#include "search/faults/fault.h"
#include "search/faults/textbook.h"

namespace puyo {
namespace {

void close_cell(Board& board, int cell) {
  for (; cell >= kColumns; cell -= kColumns) board[cell] = board[cell - kColumns];
  board[cell] = Cell::empty;
}

void leave_column(Textbook& s, int left_out) {
  s.fall = [&s, left_out] {
    const Board before = s.board;
    s.fall_each_column();
    for (int row = 0; row < kRows; ++row) s.board.at(row, left_out) = before.at(row, left_out);
  };
}

void fall_between_groups(Textbook& s) {
  s.erase = [&s, right = s.erase](const Cells& group) {
    right(group);
    s.fall();
  };
}

}  // namespace

std::vector<Fault> gravity_faults() {
  return {
      // The right gravity, at the wrong time
      {"shifts-after-each-cell",
       "It shifts the column after each erased puyo, so the group's other coordinates go stale.",
       "Erase everything, then let it fall.",
       [](Textbook& s) {
         s.pop = [&s, find = s.pop] {
           Cells found;
           s.erase = [&](const Cells& group) {
             found.insert(found.end(), group.begin(), group.end());
           };
           find();
           for (const int cell : found) close_cell(s.board, cell);
         };
       }},
      {"shifts-after-each-group",
       "It lets puyos fall after erasing each group, so the next group's coordinates go stale.",
       "Erase all groups, then let them fall.",
       [](Textbook& s) {
         s.pop = [&s, find = s.pop, erase = s.erase] {
           std::vector<Cells> found;
           s.erase = [&](const Cells& group) { found.push_back(group); };
           find();
           for (const Cells& group : found) {
             erase(group);
             s.fall();
           }
         };
       }},
      {"falls-mid-step", "Puyos fall before the scan has found every group of the step.",
       "Let them fall once, after the scan.", fall_between_groups},
      {"falls-mid-step-upwards",
       "Puyos fall while the scan from the bottom up is still looking for groups.",
       "Let them fall once, after the scan.",
       [](Textbook& s) {
         fall_between_groups(s);
         for (int& cell : s.scan_order)
           cell = (kRows - 1 - cell / kColumns) * kColumns + cell % kColumns;
       }},
      {"never-falls", "Nothing falls after a pop.",
       "Apply gravity to every column before the next scan.", [](Textbook& s) { s.fall = [] {}; }},
      // At the edges
      {"top-row-not-cleared", "A puyo that falls from the top row also stays there.",
       "Empty the top cell when shifting a column.",
       [](Textbook& s) {
         s.fall_column = [](Column& column) {
           const Cell top = column[0];
           Textbook::settle(column);
           column[0] = top;
         };
       }},
      {"top-row-copied-down", "Shifting a full column repeats its top puyo in every freed cell.",
       "Fill the freed cells with '.'.",
       [](Textbook& s) {
         s.fall_column = [](Column& column) {
           const Cell top = column[0];
           Textbook::settle(column);
           std::replace(column.begin(), column.end(), Cell::empty, top);
         };
       }},
      {"top-row-never-falls", "Puyos in the top row never fall.",
       "The gravity loop must reach row 0.",
       [](Textbook& s) {
         s.fall_column = [](Column& column) {
           const Cell top = std::exchange(column[0], Cell::empty);
           Textbook::settle(column);
           column[0] = top;
         };
       }},
      {"bottom-row-never-filled", "Puyos never fall into the bottom row.",
       "They must be able to reach row 11.",
       [](Textbook& s) {
         s.fall_column = [](Column& column) {
           const Cell bottom = std::exchange(column.back(), Cell::red);
           Textbook::settle(column);
           column.back() = bottom;
         };
       }},
      {"left-column-never-falls", "The leftmost column never falls.",
       "Apply gravity to columns 0 to 5.", [](Textbook& s) { leave_column(s, 0); }},
      {"right-column-never-falls", "The rightmost column never falls.",
       "Apply gravity to columns 0 to 5.", [](Textbook& s) { leave_column(s, kColumns - 1); }},
      // Within a column
      {"closes-one-gap",
       "It closes only the lowest gap of a column, but a column can have several.",
       "Go on to the top.",
       [](Textbook& s) {
         s.fall_column = [](Column& column) {
           const auto gap = std::find(column.rbegin(), column.rend(), Cell::empty);
           const auto above =
               std::find_if(gap, column.rend(), [](Cell c) { return c != Cell::empty; });
           std::rotate(gap, above, column.rend());
         };
       }},
      {"falls-one-row", "Each puyo falls at most one row a step.", "Move it down until it lands.",
       [](Textbook& s) {
         s.fall_column = [](Column& column) {
           for (int row = kRows - 1; row > 0; --row) {
             if (column[row] == Cell::empty) std::swap(column[row], column[row - 1]);
           }
         };
       }},
      {"falls-from-the-top", "It moves the upper puyos before the lower ones have made room.",
       "Work from the bottom row up.",
       [](Textbook& s) {
         s.fall_column = [](Column& column) {
           for (int row = 1; row < kRows; ++row) {
             if (column[row] == Cell::empty) std::swap(column[row], column[row - 1]);
           }
         };
       }},
      {"reverses-columns", "Gravity turns each column upside down.",
       "Put the puyos back in the order in which they were collected.",
       [](Textbook& s) {
         s.fall_column = [](Column& column) {
           std::reverse(column.begin(), column.end());
           Textbook::settle(column);
         };
       }},
      {"falls-upwards", "Puyos gather at the top.",
       "The first input line is the top row, so they fall towards the last.",
       [](Textbook& s) {
         s.fall_column = [](Column& column) {
           std::fill(std::remove(column.begin(), column.end(), Cell::empty), column.end(),
                     Cell::empty);
         };
       }},
      {"leaves-copies", "Fallen puyos also stay where they were.",
       "Empty the cells above the new top of the column.",
       [](Textbook& s) {
         s.fall_column = [](Column& column) {
           Column fallen = column;
           Textbook::settle(fallen);
           for (int row = 0; row < kRows; ++row) {
             if (fallen[row] != Cell::empty) column[row] = fallen[row];
           }
         };
       }},
  };
}

}  // namespace puyo
