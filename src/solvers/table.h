#pragma once

#include <vector>

#include "simd/target.h"
#include "solvers/solver.h"

namespace puyo {

// Every built-in solver, the reference first.
std::vector<Solver> built_in_solvers(SimdTarget target = best_target());

Solver bfs_solver();
Solver dfs_solver();
Solver union_find_solver();
Solver bitboard_solver();
Solver simd_solver(SimdTarget target);

}  // namespace puyo
