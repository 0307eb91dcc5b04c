#include "search/shrink/failure.h"

#include "engine/solvers/bfs.h"
#include "engine/solvers/table.h"

namespace puyo {
namespace {

void require_witnesses(const Trace& reference) {
  static const std::array kWitnesses{dfs_solver(), union_find_solver()};
  for (const Solver& witness : kWitnesses) {
    if (witness.trace(reference.start) == reference) continue;
    throw WitnessesDisagree("no verdict can be trusted: our solvers bfs and " + witness.name +
                            " disagree on this board\n" + board_text(reference.start));
  }
}

}  // namespace

Trace witnessed_trace(const Board& board) {
  const Trace reference = bfs::trace(board);
  require_witnesses(reference);
  return reference;
}

std::optional<Counterexample> judge_outcome(const Board& board, const Outcome& outcome) {
  const int expected = bfs::chains(board);
  const bool right = outcome.kind == Outcome::Kind::answer && outcome.answer == expected;
  if (right && !outcome.trace) return std::nullopt;
  const Trace reference = bfs::trace(board);
  const auto wrong_step = outcome.trace ? find_wrong_step(reference, *outcome.trace) : std::nullopt;
  if (right && !wrong_step) return std::nullopt;
  require_witnesses(reference);
  return Counterexample{board, expected, reference, outcome, wrong_step};
}

std::optional<Counterexample> first_failure(const Candidate& candidate,
                                            std::span<const Board> boards) {
  const std::vector<Outcome> outcomes = candidate(boards);
  for (std::size_t index = 0; index < boards.size(); ++index) {
    if (auto failure = judge_outcome(boards[index], outcomes[index])) return failure;
  }
  return std::nullopt;
}

}  // namespace puyo
