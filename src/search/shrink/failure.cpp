#include "search/shrink/failure.h"

#include "engine/solvers/bfs.h"
#include "engine/solvers/table.h"

namespace puyo {
namespace {

FailureKind failure_kind(Outcome::Kind kind) {
  switch (kind) {
    case Outcome::Kind::answer: break;
    case Outcome::Kind::other_output: return FailureKind::output;
    case Outcome::Kind::crash: return FailureKind::crash;
    case Outcome::Kind::memory_error: return FailureKind::memory;
    case Outcome::Kind::time_limit: return FailureKind::time_limit;
    case Outcome::Kind::memory_limit: return FailureKind::memory_limit;
    case Outcome::Kind::output_limit: return FailureKind::output_limit;
  }
  return FailureKind::answer;
}

void require_witnesses(const Trace& reference) {
  static const std::array kWitnesses{dfs_solver(), union_find_solver()};
  for (const Solver& witness : kWitnesses) {
    if (witness.trace(reference.start) == reference) continue;
    throw WitnessesDisagree("no verdict can be trusted: our solvers bfs and " + witness.name +
                            " disagree on this board\n" + board_text(reference.start));
  }
}

}  // namespace

std::optional<Counterexample> judge_outcome(const Board& board, const Outcome& outcome) {
  const int expected = bfs::chains(board);
  const bool right = outcome.kind == Outcome::Kind::answer && outcome.answer == expected;
  if (right && !outcome.trace) return std::nullopt;
  const Trace reference = bfs::trace(board);
  const auto parting = outcome.trace ? find_parting(reference, *outcome.trace) : std::nullopt;
  if (right && !parting) return std::nullopt;
  require_witnesses(reference);
  return Counterexample{right ? FailureKind::step : failure_kind(outcome.kind), board, expected,
                        outcome, parting};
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
