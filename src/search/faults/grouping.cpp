// Mistakes in finding and erasing one group.
#include <algorithm>

#include "search/faults/fault.h"
#include "search/faults/textbook.h"
#include "search/generate/edits.h"

namespace puyo {
namespace {

template <class Predicate>
void join_only_where(Textbook& s, Predicate allowed) {
  s.joins = [right = s.joins, allowed](int from, int to) {
    return allowed(from, to) && right(from, to);
  };
}

int deepest_path(const Board& board, int cell, std::bitset<kCells>& seen) {
  seen[cell] = true;
  int deepest = 0;
  for (const int next : neighbours(cell)) {
    if (!seen[next] && board[next] == board[cell])
      deepest = std::max(deepest, deepest_path(board, next, seen));
  }
  return deepest + 1;
}

}  // namespace

std::vector<Fault> grouping_faults() {
  return {
      // Size
      {"pops-three", "Groups of three pop.",
       "Require four, and check that the first puyo is not counted twice.",
       [](Textbook& s) { s.pops = [](const Cells& group) { return group.size() >= 3; }; }},
      {"needs-five", "Groups of exactly four do not pop.",
       "Test for 4 or more, and count the puyo that the search starts from.",
       [](Textbook& s) { s.pops = [](const Cells& group) { return group.size() >= 5; }; }},
      {"needs-exactly-four", "Groups of more than four do not pop.", "Test for 4 or more.",
       [](Textbook& s) { s.pops = [](const Cells& group) { return group.size() == 4; }; }},
      {"counts-depth",
       "It takes the depth of the search for the group's size, so a T does not pop.",
       "Count every puyo reached.",
       [](Textbook& s) {
         s.pops = [&s](const Cells& group) {
           std::bitset<kCells> seen;
           return deepest_path(s.board, group[0], seen) >= kGroupToPop;
         };
       }},
      {"erases-only-four", "It erases only the first four puyos of a group.",
       "Finish the search, then erase them all.",
       [](Textbook& s) {
         s.erase = [right = s.erase](const Cells& group) {
           right({group.begin(), group.begin() + 4});
         };
       }},
      {"start-not-erased", "The puyo that the search starts from is not erased.",
       "Put it in the group's list too.",
       [](Textbook& s) {
         s.erase = [right = s.erase](const Cells& group) {
           right({group.begin() + 1, group.end()});
         };
       }},
      // Direction
      {"joins-diagonals", "It joins puyos that touch only at a corner.",
       "Move up, down, left and right only.",
       [](Textbook& s) {
         s.moves = [](int cell) {
           return moves_by(cell,
                           {{-1, -1}, {-1, 0}, {-1, 1}, {0, -1}, {0, 1}, {1, -1}, {1, 0}, {1, 1}});
         };
       }},
      {"never-moves-up", "The search never moves up, so it splits hooked groups.",
       "Try all four directions.",
       [](Textbook& s) {
         join_only_where(s, [](int from, int to) { return to != from - kColumns; });
       }},
      {"never-moves-left", "The search never moves left, so it splits some groups.",
       "Try all four directions.",
       [](Textbook& s) { join_only_where(s, [](int from, int to) { return to != from - 1; }); }},
      {"only-right-and-down", "The search moves only right and down, but a group can bend any way.",
       "Try all four directions.",
       [](Textbook& s) { join_only_where(s, [](int from, int to) { return to > from; }); }},
      {"follows-one-branch",
       "The search follows only the first equal neighbour, so it loses the branches of a group.",
       "Visit every one.",
       [](Textbook& s) {
         s.moves = [&s](int cell) {
           for (const int next : neighbours(cell)) {
             if (!s.seen[next] && s.board[next] == s.board[cell]) return Cells(1, next);
           }
           return Cells{};
         };
       }},
      {"wraps-around-rows", "The end of one row is joined to the start of the next.",
       "Check the column's bounds before moving sideways.",
       [](Textbook& s) {
         s.moves = [](int cell) {
           Cells cells;
           for (const int next : {cell - kColumns, cell + kColumns, cell - 1, cell + 1}) {
             if (next >= 0 && next < kCells) cells.push_back(next);
           }
           return cells;
         };
       }},
      {"negative-index-wraps", "Index -1 reaches the far edge of the board, as it does in Python.",
       "Check for 0 or more before indexing.",
       [](Textbook& s) {
         s.moves = [](int cell) {
           return moves_by(cell,
                           {{-1, 0}, {1, 0}, {0, -1}, {0, 1}, {kRows - 1, 0}, {0, kColumns - 1}});
         };
       }},
      // Joining
      {"search-misses-top-row", "The search never enters the top row.", "Row 0 is on the board.",
       [](Textbook& s) { join_only_where(s, [](int, int to) { return to >= kColumns; }); }},
      {"search-misses-bottom-row", "The search never enters the bottom row.",
       "The rows run from 0 to 11.",
       [](Textbook& s) { join_only_where(s, [](int, int to) { return to < kCells - kColumns; }); }},
      {"search-misses-left-column", "The search never enters the leftmost column.",
       "Column 0 is on the board.",
       [](Textbook& s) { join_only_where(s, [](int, int to) { return to % kColumns > 0; }); }},
      {"search-misses-right-column", "The search never enters the rightmost column.",
       "The columns run from 0 to 5.",
       [](Textbook& s) {
         join_only_where(s, [](int, int to) { return to % kColumns < kColumns - 1; });
       }},
      {"ignores-colour", "It joins puyos of different colours.",
       "Compare each neighbour with the group's colour.",
       [](Textbook& s) { s.joins = [&s](int, int to) { return s.board[to] != Cell::empty; }; }},
      {"marks-other-colours",
       "It marks a neighbour as visited before checking its colour, which hides it from its own "
       "group.",
       "Check first.",
       [](Textbook& s) {
         s.joins = [&s](int from, int to) {
           s.seen[to] = true;
           return s.board[from] == s.board[to];
         };
       }},
  };
}

}  // namespace puyo
