#pragma once

#include <vector>

#include "engine/simd/target.h"
#include "engine/solvers/bfs.h"
#include "engine/solvers/solver.h"

namespace puyo {

// Here, so that the reference's own file needs nothing but the board.
inline Solver bfs_solver() {
  return stepping_solver("bfs", "flood fill with a queue; the reference", bfs::pop, bfs::fall);
}
Solver dfs_solver();
Solver union_find_solver();
Solver bitboard_solver();
Solver simd_solver(SimdTarget target);

// Every built-in solver, the reference first.
inline std::vector<Solver> built_in_solvers(SimdTarget target = best_target()) {
  return {bfs_solver(), dfs_solver(), union_find_solver(), bitboard_solver(), simd_solver(target)};
}

}  // namespace puyo
