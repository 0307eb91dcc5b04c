#include "search/generate/cell_set.h"

#include <set>

namespace puyo {

CellSet random_cell(CellSet cells, Random& random) {
  for (int skipped = random.below(count_cells(cells)); skipped > 0; --skipped) cells &= cells - 1;
  return cells & -cells;
}

CellSet random_blob(CellSet start, int size, CellSet allowed, bool winding, Random& random) {
  CellSet blob = start;
  CellSet head = start;
  while (count_cells(blob) < size) {
    const CellSet free = allowed & ~blob;
    CellSet choices = touching(blob) & free;
    if (winding) {
      const CellSet beside = (blob << kColumnBits | blob >> kColumnBits);
      const CellSet touch_twice = (blob << 1 & blob >> 1) | ((blob << 1 | blob >> 1) & beside) |
                                  (blob << kColumnBits & blob >> kColumnBits);
      choices &= ~touch_twice;
      if ((choices & touching(head)) != 0) choices &= touching(head);
    }
    if (choices == 0) break;
    head = random_cell(choices, random);
    blob |= head;
  }
  return blob;
}

const std::vector<CellSet>& placed_shapes() {
  static const std::vector<CellSet> kShapes = [] {
    std::set<CellSet> shapes{0};
    for (int size = 1; size <= kGroupToPop; ++size) {
      std::set<CellSet> grown;
      for (const CellSet shape : shapes) {
        CellSet choices = shape == 0 ? kWholeBoard : touching(shape) & ~shape;
        for (; choices != 0; choices &= choices - 1) grown.insert(shape | (choices & -choices));
      }
      shapes = grown;
    }
    return std::vector<CellSet>(shapes.begin(), shapes.end());
  }();
  return kShapes;
}

const std::vector<CellSet>& floor_shapes() {
  static const std::vector<CellSet> kShapes = [] {
    std::vector<CellSet> shapes = placed_shapes();
    std::erase_if(shapes, [](CellSet shape) { return (shape & kFloor) == 0; });
    return shapes;
  }();
  return kShapes;
}

}  // namespace puyo
