#pragma once

#include <functional>
#include <span>
#include <string>
#include <variant>
#include <vector>

#include "engine/solvers/solver.h"
#include "programs/languages/program.h"
#include "results/bench_result.h"

namespace puyo {

struct TimedSolver {
  std::string name;
  std::variant<Solver, Program> code;  // built in, or a variant
};

// Times the solvers in turns, round after round, for about this long. Gives the result its rounds
// and rows or, if one does not give the right answers throughout, a note.
void run_bench(const std::vector<TimedSolver>& solvers, std::span<const Board> boards,
               double seconds, const std::function<void(double share)>& progress,
               BenchResult& result);

}  // namespace puyo
