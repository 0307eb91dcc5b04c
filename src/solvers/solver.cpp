#include "solvers/solver.h"

#include <algorithm>
#include <utility>

namespace puyo {

Solver one_board_solver(std::string name, std::string summary,
                        const std::function<Ending(const Board&)>& play,
                        std::function<bool(Board&)> pop, std::function<void(Board&)> fall) {
  return {
      .name = std::move(name),
      .summary = std::move(summary),
      .count =
          [play](const PackedBoards& boards, std::span<std::uint8_t> chains) {
            for (std::size_t index = 0; index < boards.size(); ++index) {
              chains[index] = static_cast<std::uint8_t>(play(boards[index]).chains);
            }
          },
      .play =
          [play](std::span<const Board> boards, std::span<Ending> endings) {
            std::transform(boards.begin(), boards.end(), endings.begin(), std::cref(play));
          },
      .pop = std::move(pop),
      .fall = std::move(fall),
  };
}

Solver stepping_solver(std::string name, std::string summary,
                       const std::function<bool(Board&)>& pop,
                       const std::function<void(Board&)>& fall) {
  const auto play = [pop, fall](const Board& board) {
    Ending ending{0, board};
    for (; ending.chains < kStepLimit && pop(ending.board); ++ending.chains) fall(ending.board);
    return ending;
  };
  return one_board_solver(std::move(name), std::move(summary), play, pop, fall);
}

Ending play_board(const Solver& solver, const Board& board) {
  Ending ending;
  solver.play({&board, 1}, {&ending, 1});
  return ending;
}

Trace trace_board(const Solver& solver, const Board& board) {
  Trace trace{board, {}};
  for (Board now = board; trace.chains() < kStepLimit && solver.pop(now);) {
    const Board popped = now;
    solver.fall(now);
    trace.steps.push_back({popped, now});
  }
  return trace;
}

}  // namespace puyo
