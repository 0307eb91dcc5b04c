#pragma once

#include <gtest/gtest.h>

#include <algorithm>
#include <ostream>
#include <stdexcept>
#include <string>
#include <vector>

#include "engine/core/board.h"
#include "engine/solvers/table.h"
#include "search/faults/fault.h"
#include "search/generate/profiles.h"

namespace puyo {

inline void PrintTo(const Board& board, std::ostream* out) { *out << '\n' << board_text(board); }
inline void PrintTo(const Solver& solver, std::ostream* out) { *out << solver.name; }

// The bottom rows of a board, top first.
template <class... Rows>
Board board(const Rows&... rows) {
  const auto made = board_from_letters((std::string() + ... + rows));
  if (!made) throw std::invalid_argument("these rows are not a board");
  return *made;
}

template <class Rows>
typename Rows::value_type named(const Rows& rows, std::string_view name) {
  for (const auto& row : rows) {
    if (row.name == name) return row;
  }
  throw std::invalid_argument("nothing is named " + std::string(name));
}

inline Ending play_board(const Solver& solver, const Board& board) {
  Ending ending;
  solver.play({&board, 1}, {&ending, 1});
  return ending;
}

inline Solver faulty_solver(std::string_view name) { return as_solver(named(all_faults(), name)); }

inline std::vector<Board> generated(std::string_view profile, std::uint64_t count,
                                    const Recipe& recipe = {}) {
  std::vector<Board> boards;
  boards.reserve(count);
  for (std::uint64_t index = 0; index < count; ++index) {
    boards.push_back(generate(named(all_profiles(), profile), recipe, 7, index));
  }
  return boards;
}

// The table, with simd once for each target that this machine has.
inline std::vector<Solver> every_solver() {
  std::vector<Solver> solvers = built_in_solvers();
  std::erase_if(solvers, [](const Solver& solver) { return solver.name == "simd"; });
  for (const SimdTarget target : available_targets()) {
    solvers.push_back(simd_solver(target));
    solvers.back().name.append("-").append(target_name(target));
  }
  return solvers;
}

struct ByName {
  template <class Row>
  std::string operator()(const testing::TestParamInfo<Row>& info) const {
    std::string name(info.param.name);
    std::replace(name.begin(), name.end(), '-', '_');
    return name;
  }
};

}  // namespace puyo
