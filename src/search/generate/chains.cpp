#include "search/generate/chains.h"

#include <algorithm>
#include <array>
#include <vector>

namespace puyo {
namespace {

struct Shape {
  CellSet cells;
  std::array<int, kColumns> count{};
  std::array<int, kColumns> bottom{};
};

const std::vector<Shape>& shapes() {
  static const std::vector<Shape> kShapes = [] {
    std::vector<Shape> all;
    for (const CellSet cells : floor_shapes()) {
      Shape& shape = all.emplace_back(Shape{cells});
      for (int column = 0; column < kColumns; ++column) {
        shape.count[column] = std::popcount(column_of(cells, column));
        shape.bottom[column] = std::countr_zero(column_of(cells, column));
      }
    }
    return all;
  }();
  return kShapes;
}

// Four-cell shapes, one a step, by a depth-first search that keeps the columns level.
class DeepSearch {
 public:
  DeepSearch(int colours, Random& random) : colours_(colours), random_(random) {}

  bool extend(Rewinder& board, int steps) {
    constexpr int kBranches = 3;  // more would spend the nodes near the first dead end
    if (steps == 0) return true;
    int branches = 0;
    for (const Move& move : rank_moves(board, steps)) {
      if (branches == kBranches || nodes_left_ <= 0) break;
      Rewinder next;
      if (!try_move(board, move, next)) continue;
      ++branches;
      --nodes_left_;
      if (!extend(next, steps - 1)) continue;
      board = next;
      return true;
    }
    return false;
  }

 private:
  struct Move {
    int cost;
    int shape;
    int highest;  // any higher, it would hang in the air or leave the first group whole
    auto operator<=>(const Move&) const = default;
  };

  std::vector<Move> rank_moves(const Rewinder& board, int steps) {
    const CellSet popping = board.popping();
    const int spare = kCells - count_cells(board.puyos()) - kGroupToPop * steps;
    // Noise in the ranks varies the boards. The less room there is, the more level they must stay.
    const int noise = 2 * (kRows + spare);
    std::array<int, kColumns> height{};
    std::array<int, kColumns> popping_top{};
    for (int column = 0; column < kColumns; ++column) {
      height[column] = board.height(column);
      popping_top[column] = popping == 0 ? kRows : std::bit_width(column_of(popping, column));
    }
    std::vector<Move> moves;
    moves.reserve(shapes().size());
    for (int index = 0; index < static_cast<int>(shapes().size()); ++index) {
      const Shape& shape = shapes()[index];
      int stands = kRows;
      int breaks = -1;
      int cost = 0;
      unsigned open_columns = 0;
      for (int column = 0; column < kColumns; ++column) {
        const int after = height[column] + shape.count[column];
        cost += after * after;
        open_columns |= after < kRows ? 1U << column : 0;
        if (shape.count[column] == 0) continue;
        stands = std::min(stands, after > kRows ? -1 : height[column] - shape.bottom[column]);
        breaks = std::max(breaks, popping_top[column] - 1 - shape.bottom[column]);
      }
      // A chain cannot cross a full column to reach the room behind it.
      const bool splits_room =
          ((open_columns + (open_columns & -open_columns)) & open_columns) != 0;
      if (std::min(stands, breaks) < 0 || (splits_room && spare < kGroupToPop)) continue;
      moves.push_back({cost + random_.below(noise), index, std::min(stands, breaks)});
    }
    std::sort(moves.begin(), moves.end());
    return moves;
  }

  bool try_move(const Rewinder& board, const Move& move, Rewinder& next) {
    const int first = random_.below(move.highest + 1);
    for (int tried = 0; tried <= move.highest; ++tried) {
      next = board;
      const CellSet cells = shapes()[move.shape].cells << (first + tried) % (move.highest + 1);
      if (next.insert(cells, colours_, random_) && next.end_step()) return true;
    }
    return false;
  }

  int colours_;
  Random& random_;
  int nodes_left_ = 60;  // starting anew beats backtracking far
};

Rewinder scatter(int puyos, int colours, Random& random) {
  Rewinder board;
  for (; puyos > 0; --puyos) {
    const int column = random.below(kColumns);
    board.fill(column, std::min(board.height(column) + 1, kRows), colours, random);
  }
  return board;
}

}  // namespace

bool add_earlier_step(Rewinder& board, int groups, int colours, Random& random) {
  constexpr int kTries = 40;  // for each group; most random ones do not stand, or join another
  constexpr int kLargestGroup = 8;
  const auto add_group = [&](Rewinder& to) {
    const CellSet reach = (to.puyos() << 2 | kFloor * 3) & kWholeBoard;
    const int size =
        random.one_in(3) ? random.between(kGroupToPop + 1, kLargestGroup) : kGroupToPop;
    const CellSet start = random_cell(reach, random);
    return to.insert(random_blob(start, size, kWholeBoard, false, random), colours, random);
  };
  Rewinder draft = board;
  bool found = false;
  for (int tries = 0; tries < kTries * groups && !found; ++tries) {
    draft = board;
    found = add_group(draft) && Rewinder(draft).end_step();
  }
  if (!found) return false;
  for (int tries = kTries * groups; groups > 1 && tries > 0; --tries) {
    Rewinder next = draft;
    if (!add_group(next) || !Rewinder(next).end_step()) continue;
    draft = next;
    --groups;
  }
  draft.end_step();
  board = draft;
  return true;
}

int most_chains(int colours, Leftovers leftovers) {
  // Longer ones exist, but each takes the search up to seconds.
  constexpr int kMostInTwoColours = 6;
  if (colours == 1) return 1;  // whole columns pop, so nothing falls
  if (colours == 2) return kMostInTwoColours;
  return leftovers == Leftovers::some ? kMaxChains - 1 : kMaxChains;
}

Board board_of_chains(int chains, Leftovers leftovers, int colours, Random& random) {
  const int spare = kCells - kGroupToPop * chains;
  const bool some = leftovers == Leftovers::either ? chains == 0 || random.one_in(2)
                                                   : leftovers == Leftovers::some;
  while (true) {
    Rewinder board = scatter(some && spare > 0 ? random.between(1, std::max(1, spare * 2 / 3)) : 0,
                             colours, random);
    // While there is room to spare, steps may have larger groups, and several.
    int steps = chains;
    const auto has_room = [&](const Rewinder& draft, int steps_left) {
      return count_cells(draft.puyos()) + kGroupToPop * steps_left <= kCells - 2 * kGroupToPop;
    };
    bool stuck = false;
    for (; steps > 0 && !stuck && has_room(board, steps); --steps) {
      Rewinder rich = board;
      const bool enrich = random.one_in(2) || chains <= 2;
      if (enrich && add_earlier_step(rich, random.between(1, 3), colours, random) &&
          has_room(rich, steps - 2)) {
        board = rich;
      } else {
        stuck = !DeepSearch(colours, random).extend(board, 1);
      }
    }
    if (!stuck && DeepSearch(colours, random).extend(board, steps)) return board.board();
  }
}

}  // namespace puyo
