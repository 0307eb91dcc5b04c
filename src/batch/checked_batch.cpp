#include "batch/checked_batch.h"

#include <algorithm>
#include <ctime>

#include "engine/solvers/bfs.h"

namespace puyo {
namespace {

double thread_seconds() {
  timespec now{};
  ::clock_gettime(CLOCK_THREAD_CPUTIME_ID, &now);
  return static_cast<double>(now.tv_sec) + static_cast<double>(now.tv_nsec) * 1e-9;
}

class BatchChecker {
 public:
  BatchChecker(const CheckPlan& plan, const BoardBatch& batch)
      : plan_(plan), checked_{batch, {}, {}} {
    batch.boards.unpack_into(boards_);
    for (const Board& board : boards_) is_settled_.push_back(is_settled(board));
  }

  CheckedBatch run() {
    ask_everyone();
    std::size_t turn = 0;  // among the boards that the variants were given
    for (std::size_t index = 0; index < boards_.size(); ++index) {
      const bool was_given = is_for_variants(index);
      compare(index, was_given ? std::optional(turn++) : std::nullopt);
    }
    return std::move(checked_);
  }

 private:
  bool is_for_variants(std::size_t index) const {
    return !plan_.variants.empty() && (plan_.variants_get_floating_boards || is_settled_[index]);
  }

  void ask_everyone() {
    for (const Solver& solver : plan_.solvers) {
      endings_.emplace_back(boards_.size());
      const double start = thread_seconds();
      solver.play(boards_, endings_.back());
      checked_.found.solvers.push_back({solver.name, thread_seconds() - start});
    }
    for (std::size_t index = 0; index < boards_.size(); ++index) {
      if (is_for_variants(index)) given_.push_back(boards_[index]);
    }
    for (const NamedCandidate& variant : plan_.variants) {
      SolverTally& tally = checked_.found.solvers.emplace_back(SolverTally{variant.name});
      for (const Outcome& outcome : outcomes_.emplace_back(variant.ask(given_)))
        tally.seconds += outcome.seconds;
    }
  }

  void compare(std::size_t index, std::optional<std::size_t> turn) {
    CheckResult& found = checked_.found;
    const Board& board = boards_[index];
    const int chains =
        plan_.solvers[0].name == "bfs" ? endings_[0][index].chains : bfs::chains(board);
    checked_.chains.push_back(chains);
    ++found.boards_by_chains[std::min(chains, kMaxChains)];
    found.floating += is_settled_[index] ? 0 : 1;
    bool disputed = false;
    const auto hear = [&](std::size_t who, bool dissents) {
      found.solvers[who].dissents += dissents ? 1 : 0;
      disputed = disputed || dissents;
    };
    for (std::size_t s = 0; s < endings_.size(); ++s) hear(s, solver_dissents(s, index));
    for (std::size_t v = 0; turn && v < outcomes_.size(); ++v)
      hear(endings_.size() + v, dissents(outcomes_[v][*turn], index));
    if (disputed && found.disagreement_count++ < plan_.max_findings)
      found.disagreements.push_back(describe(index, turn));
  }

  // The first solver, if it is not the reference, is itself held to the reference's count.
  bool solver_dissents(std::size_t s, std::size_t index) const {
    return s == 0 ? endings_[0][index].chains != checked_.chains[index]
                  : endings_[s][index] != endings_[0][index];
  }

  bool dissents(const Outcome& outcome, std::size_t index) const {
    return outcome.kind != Outcome::Kind::answer || outcome.answer != checked_.chains[index] ||
           (outcome.trace && *outcome.trace != bfs::trace(boards_[index]));
  }

  Disagreement describe(std::size_t index, std::optional<std::size_t> turn) const {
    const Board& board = boards_[index];
    Disagreement disagreement{checked_.place_of(index), board, {}};
    const Trace expected = plan_.solvers[0].trace(board);
    for (std::size_t s = 0; s < endings_.size(); ++s) {
      const Ending& ending = endings_[s][index];
      Opinion opinion{
          plan_.solvers[s].name, {}, ending.board, solver_dissents(s, index), std::nullopt};
      opinion.outcome.answer = ending.chains;
      if (opinion.dissents) opinion.parting = find_parting(expected, plan_.solvers[s].trace(board));
      disagreement.opinions.push_back(opinion);
    }
    for (std::size_t v = 0; turn && v < outcomes_.size(); ++v) {
      const Outcome& outcome = outcomes_[v][*turn];
      const auto& trace = outcome.trace;
      disagreement.opinions.push_back({plan_.variants[v].name, outcome,
                                       trace ? std::optional(trace->final_board()) : std::nullopt,
                                       dissents(outcome, index),
                                       trace ? find_parting(expected, *trace) : std::nullopt});
      disagreement.batch = given_;
      disagreement.place_in_batch = *turn;
    }
    return disagreement;
  }

  const CheckPlan& plan_;
  CheckedBatch checked_;
  std::vector<Board> boards_;
  std::vector<bool> is_settled_;
  std::vector<Board> given_;
  std::vector<std::vector<Ending>> endings_;
  std::vector<std::vector<Outcome>> outcomes_;
};

}  // namespace

CheckedBatch check_batch(const CheckPlan& plan, const BoardBatch& batch) {
  return BatchChecker(plan, batch).run();
}

}  // namespace puyo
