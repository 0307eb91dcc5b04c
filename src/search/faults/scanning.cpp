// Mistakes in going over the board, and in what is remembered on the way.
#include <utility>

#include "search/faults/fault.h"
#include "search/faults/textbook.h"

namespace puyo {
namespace {

template <class Predicate>
void start_only_where(Textbook& s, Predicate allowed) {
  s.starts_group = [right = s.starts_group, allowed](int cell) mutable {
    return allowed(cell) && right(cell);
  };
}

}  // namespace

std::vector<Fault> scanning_faults() {
  return {
      {"one-group-a-step",
       "It stops scanning at the first group that pops, but all groups pop at once.",
       "Finish the scan before anything falls.",
       [](Textbook& s) { start_only_where(s, [&s](int) { return s.popped.empty(); }); }},
      {"scan-breaks-at-empty",
       "The scan leaves a row at its first empty cell and misses the puyos further right.",
       "Continue instead of breaking.",
       [](Textbook& s) {
         start_only_where(s, [&s, left_row = false](int cell) mutable {
           left_row = (left_row && cell % kColumns > 0) || s.board[cell] == Cell::empty;
           return !left_row;
         });
       }},
      {"scan-skips-after-empty",
       "The scan advances twice at an empty cell and misses the cell after it.",
       "Remove the extra increment.",
       [](Textbook& s) {
         start_only_where(s, [&s, skip = false](int cell) mutable {
           const bool skipped = skip && cell % kColumns > 0;
           skip = !skipped && s.board[cell] == Cell::empty;
           return !skipped;
         });
       }},
      {"scan-skips-last-column", "The scan never starts in the rightmost column.",
       "Let it run over all 6 columns.",
       [](Textbook& s) {
         start_only_where(s, [](int cell) { return cell % kColumns < kColumns - 1; });
       }},
      {"scan-skips-top-row", "The scan never starts in the top row.",
       "Let it run over all 12 rows.",
       [](Textbook& s) { start_only_where(s, [](int cell) { return cell >= kColumns; }); }},
      {"scan-only-bottom-row",
       "It looks for groups only from the bottom row, but a group can rest on other puyos.",
       "Start from every cell.",
       [](Textbook& s) {
         start_only_where(s, [](int cell) { return cell >= kCells - kColumns; });
       }},
      {"misses-purple", "Groups of P never pop.", "There are five colours, R, G, B, P and Y.",
       [](Textbook& s) {
         start_only_where(s, [&s](int cell) { return s.board[cell] != Cell::purple; });
       }},
      {"empty-cells-pop", "It takes four empty cells for a group, so it never ends.",
       "Skip '.' when looking for groups.",
       [](Textbook& s) { s.starts_group = [&s](int cell) { return !s.seen[cell]; }; }},
      {"marks-never-cleared", "The visited marks of one step survive into the next.",
       "Clear them all before each scan.", [](Textbook& s) { s.forget = [] {}; }},
      {"popped-marks-survive",
       "Cells that popped stay marked as visited, so puyos that fall into them are missed.",
       "Clear all marks before each scan.",
       [](Textbook& s) {
         s.forget = [] {};
         s.pops = [&s](const Cells& group) {
           for (const int cell : group) s.seen[cell] = group.size() >= kGroupToPop;
           return group.size() >= kGroupToPop;
         };
       }},
      {"marks-partly-cleared", "Only the first 6 rows of visited marks are cleared between steps.",
       "Clear all 12.",
       [](Textbook& s) { s.forget = [&s] { s.seen = s.seen >> kCells / 2 << kCells / 2; }; }},
      {"size-not-reset",
       "The count of puyos is not reset after a small group, so small groups add up.",
       "Start it anew for each group.",
       [](Textbook& s) {
         s.pops = [size = std::size_t{0}](const Cells& group) mutable {
           size += group.size();
           return size >= kGroupToPop && std::exchange(size, 0) > 0;
         };
       }},
      {"list-not-cleared",
       "Small groups stay in the list of cells to erase and vanish with the next big one.",
       "Empty the list for each group.",
       [](Textbook& s) {
         s.erase = [&s](const Cells&) {
           for (int cell = 0; cell < kCells; ++cell) {
             if (s.seen[cell]) s.board[cell] = Cell::empty;
           }
         };
       }},
  };
}

}  // namespace puyo
