// Every solver against the reference: step by step, and in a batch.
#include "engine/solvers/bfs.h"
#include "target.h"

int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) {
  using namespace puyo;
  static const std::vector<Solver> kSolvers = solvers_under_test();
  const std::vector<Board> boards = boards_of(as_text(data, size));
  if (boards.empty()) return -1;

  std::vector<Trace> traces;
  traces.reserve(boards.size());
  for (const Board& board : boards) traces.push_back(bfs::trace(board));
  const PackedBoards packed(boards);
  for (const Solver& solver : kSolvers) {
    std::vector<std::uint8_t> counts(boards.size());
    std::vector<Ending> endings(boards.size());
    solver.count(packed, counts);
    solver.play(boards, endings);
    for (std::size_t index = 0; index < boards.size(); ++index) {
      const Trace& right = traces[index];
      require(counts[index] == right.chains(), solver.name, "gives a wrong count");
      require(endings[index] == Ending{right.chains(), right.final_board()}, solver.name,
              "ends wrongly");
    }
    require(solver.trace(boards[0]) == traces[0], solver.name, "takes a wrong step");
  }
  return 0;
}
