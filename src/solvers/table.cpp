#include "solvers/table.h"

#include "solvers/bfs.h"

namespace puyo {

std::vector<Solver> built_in_solvers(SimdTarget target) {
  return {bfs_solver(), dfs_solver(), union_find_solver(), bitboard_solver(), simd_solver(target)};
}

Solver bfs_solver() {
  return stepping_solver("bfs", "flood fill with a queue; the reference", bfs::pop, bfs::fall);
}

}  // namespace puyo
