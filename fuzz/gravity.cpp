// Each solver's gravity against its definition, with no reference solver.
#include "target.h"

namespace puyo {
namespace {

std::string column_text(const Board& board, int column) {
  std::string text;
  for (int row = 0; row < kRows; ++row) text += static_cast<char>(board.at(row, column));
  return text;
}

void check_gravity(const Solver& solver, const Board& board) {
  Board fallen = board;
  solver.fall(fallen);
  for (int column = 0; column < kColumns; ++column) {
    std::string expected = column_text(board, column);
    const std::size_t holes = std::erase(expected, '.');
    require(column_text(fallen, column) == std::string(holes, '.') + expected, solver.name,
            "lets a column fall wrongly");
  }
}

}  // namespace
}  // namespace puyo

int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) {
  using namespace puyo;
  static const std::vector<Solver> kSolvers = solvers_under_test();
  const std::vector<Board> boards = boards_of(as_text(data, size));
  if (boards.empty()) return -1;
  for (const Solver& solver : kSolvers) {
    for (const Board& board : boards) check_gravity(solver, board);
  }
  return 0;
}
