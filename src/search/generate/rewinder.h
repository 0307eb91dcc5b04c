#pragma once

#include <array>
#include <span>

#include "engine/core/colour_set.h"
#include "search/generate/cell_set.h"
#include "search/generate/random.h"

namespace puyo {

// A settled board that is built backwards in time. Groups are inserted, pushing the puyos above
// them up; if they are then all that pops, the board has gained exactly one step.
//
//                  . G . .
//   . G . .        . G . .        inserting R breaks the G group
//   G G G .   ->   G R G .        until R has popped
//                  R R R .
class Rewinder {
 public:
  Rewinder() = default;
  explicit Rewinder(const Board& settled_board);

  Board board() const;
  CellSet puyos() const { return planes_[0] | planes_[1] | planes_[2]; }
  int height(int column) const { return std::bit_width(column_of(puyos(), column)); }
  CellSet popping() const;

  // Inserts groups that will have these cells, each in one of the first `colours` that none of
  // its neighbours has. Changes nothing and returns false if they would not fit or not stand.
  bool insert(std::span<const CellSet> groups, int colours, Random& random);
  bool insert(CellSet group, int colours, Random& random) {
    return insert({&group, 1}, colours, random);
  }
  // Ends a step, if exactly the groups inserted since the last one pop.
  bool end_step();

  // Tops a column up to this height, as far as that can be done without a group that pops.
  void fill(int column, int height, int colours, Random& random);

 private:
  CellSet with_code(int code) const;
  bool paint_apart(CellSet group, int colours, Random& random);
  void paint(CellSet cells, int code);

  std::array<CellSet, 3> planes_{};  // the bits of each cell's place in kCellLetters
  CellSet inserted_ = 0;
};

}  // namespace puyo
