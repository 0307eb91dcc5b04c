#include "engine/solvers/solver.h"

#include <algorithm>
#include <utility>

namespace puyo {

Solver one_board_solver(std::string name, std::string summary,
                        const std::function<Ending(const Board&)>& play,
                        std::function<Trace(const Board&)> trace, Fall fall) {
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
      .trace = std::move(trace),
      .fall = std::move(fall),
  };
}

Solver stepping_solver(std::string name, std::string summary, const Pop& pop, const Fall& fall) {
  const auto play = [pop, fall](const Board& board) {
    Ending ending{0, board};
    for (; ending.chains < kStepLimit && pop(ending.board); ++ending.chains) fall(ending.board);
    return ending;
  };
  const auto trace = [pop, fall](const Board& board) { return trace_steps(pop, fall, board); };
  return one_board_solver(std::move(name), std::move(summary), play, trace, fall);
}

Trace trace_steps(const Pop& pop, const Fall& fall, const Board& board) {
  Trace trace{board, {}};
  for (Board now = board; trace.chains() < kStepLimit && pop(now);) {
    const Board popped = now;
    fall(now);
    trace.steps.push_back({popped, now});
  }
  return trace;
}

Candidate as_candidate(const Solver& solver) {
  return [solver](std::span<const Board> boards) {
    std::vector<Ending> endings(boards.size());
    solver.play(boards, endings);
    std::vector<Outcome> outcomes(boards.size());
    for (std::size_t index = 0; index < boards.size(); ++index) {
      Outcome& outcome = outcomes[index];
      outcome.answer = endings[index].chains;
      outcome.trace = solver.trace(boards[index]);
      if (outcome.trace->chains() == kStepLimit) outcome.kind = Outcome::Kind::time_limit;
    }
    return outcomes;
  };
}

}  // namespace puyo
