#include <numeric>

#include "search/faults/fault.h"
#include "search/faults/textbook.h"

namespace puyo {
namespace {

// A right union-find solution, in parts like the Textbook's.
struct Sets {
  std::array<int, kCells> parent{};
  std::array<int, kCells> size{};
  bool resets = true;
  bool joins_both_ways = true;
  void (*unite)(Sets&, int, int) = [](Sets& sets, int earlier, int later) {
    sets.link(sets.root(earlier), sets.root(later));
  };
  int (*size_of)(const Sets&, int) = [](const Sets& sets, int cell) {
    return sets.size[sets.root(cell)];
  };

  Sets() { reset(); }
  void reset() {
    std::iota(parent.begin(), parent.end(), 0);
    size.fill(1);
  }
  int root(int cell) const { return parent[cell] == cell ? cell : root(parent[cell]); }
  void link(int child, int new_parent) {
    if (root(child) == root(new_parent)) return;
    parent[child] = new_parent;
    size[new_parent] += size[child];
  }

  void pop(Textbook& s) {
    if (resets) reset();
    for (int cell = 0; cell < kCells; ++cell) {
      if (s.board[cell] == Cell::empty) continue;
      const bool above = cell >= kColumns && s.board[cell - kColumns] == s.board[cell];
      const bool left = cell % kColumns > 0 && s.board[cell - 1] == s.board[cell];
      if (above) unite(*this, cell - kColumns, cell);
      if (left && (joins_both_ways || !above)) unite(*this, cell - 1, cell);
    }
    for (int cell = 0; cell < kCells; ++cell) {
      if (s.board[cell] == Cell::empty || size_of(*this, cell) < kGroupToPop) continue;
      s.popped.push_back(s.board[cell]);
      s.board[cell] = Cell::empty;
    }
  }
};

void use(Textbook& s, void (*spoil)(Sets&)) {
  Sets sets;
  spoil(sets);
  s.pop = [&s, sets]() mutable { sets.pop(s); };
}

}  // namespace

std::vector<Fault> union_find_faults() {
  return {
      {"sets-not-reset", "The sets of one step survive into the next.",
       "Make every cell its own set before each scan.",
       [](Textbook& s) { use(s, [](Sets& sets) { sets.resets = false; }); }},
      {"joins-above-or-left",
       "A puyo joined to the one above is not also joined to the one on its left.",
       "Test both, without an else.",
       [](Textbook& s) { use(s, [](Sets& sets) { sets.joins_both_ways = false; }); }},
      {"links-cells-not-roots",
       "It links two cells instead of their roots, which tears a set apart.",
       "Find both roots first.",
       [](Textbook& s) {
         use(s, [](Sets& sets) { sets.unite = [](Sets& in, int a, int b) { in.link(a, b); }; });
       }},
      {"size-grows-by-one", "A union adds one to the size, but it may bring in many puyos.",
       "Add the other root's size.",
       [](Textbook& s) {
         use(s, [](Sets& sets) {
           sets.unite = [](Sets& in, int a, int b) {
             if (in.root(a) == in.root(b)) return;
             ++in.size[in.root(a)];
             in.parent[in.root(b)] = in.root(a);
           };
         });
       }},
      {"size-read-from-parent",
       "It reads a group's size from a cell's parent, which need not be the root.",
       "Call find first.",
       [](Textbook& s) {
         use(s, [](Sets& sets) {
           sets.size_of = [](const Sets& in, int cell) { return in.size[in.parent[cell]]; };
         });
       }},
  };
}

}  // namespace puyo
