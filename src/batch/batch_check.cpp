#include "batch/batch_check.h"

#include <algorithm>
#include <ctime>

#include "engine/solvers/bfs.h"
#include "search/shrink/failure.h"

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
    for (const Board& board : boards_) {
      const bool settled = is_settled(board);
      checked_.found.floating += settled ? 0 : 1;
      is_given_.push_back(!plan.variants.empty() && (settled || plan.variants_get_floating_boards));
    }
  }

  CheckedBatch run() {
    for (const Solver& solver : plan_.solvers) ask(solver);
    ask_variants();
    std::size_t turn = 0;  // among the boards that the variants were given
    for (std::size_t index = 0; index < boards_.size(); ++index)
      compare(index, is_given_[index] ? std::optional(turn++) : std::nullopt);
    return std::move(checked_);
  }

 private:
  // What the others are held to on one board.
  struct Truth {
    int chains = 0;
    std::optional<Trace> witnessed = std::nullopt;
  };

  void add_tally(const std::string& name, double seconds, std::size_t boards) {
    checked_.found.solvers.emplace_back(SolverTally{name, seconds})
        .timing.add_batch(seconds, boards);
  }

  // Every solver is timed from letters to counts. Final boards matter only beside another solver's.
  void ask(const Solver& solver) {
    std::vector<std::uint8_t>& counts = counts_.emplace_back(boards_.size());
    std::vector<Ending>& endings = endings_.emplace_back(
        !solver.count_letters || plan_.solvers.size() > 1 ? boards_.size() : 0);
    const double start = thread_seconds();
    solver.count_letters ? solver.count_letters(boards_, counts) : solver.play(boards_, endings);
    add_tally(solver.name, thread_seconds() - start, boards_.size());
    if (endings.empty()) return;
    if (solver.count_letters) solver.play(boards_, endings);
    std::ranges::transform(endings, counts.begin(), &Ending::chains);
  }

  void ask_variants() {
    given_ = boards_;
    if (std::ranges::count(is_given_, false) > 0) {
      for (std::size_t index = 0; index < boards_.size(); ++index) {
        if (is_given_[index]) settled_.push_back(boards_[index]);
      }
      given_ = settled_;
    }
    for (const NamedCandidate& variant : plan_.variants) {
      double seconds = 0;
      for (const Outcome& outcome : outcomes_.emplace_back(variant.ask(given_)))
        seconds += outcome.solver_seconds;
      add_tally(variant.name, seconds, given_.size());
    }
  }

  void compare(std::size_t index, std::optional<std::size_t> turn) {
    CheckResult& found = checked_.found;
    const bool is_reference_first = plan_.trusts_first || plan_.solvers[0].name == "bfs";
    Truth truth{is_reference_first ? counts_[0][index] : bfs::chains(boards_[index])};
    const std::size_t voices = counts_.size() + (turn ? outcomes_.size() : 0);
    std::size_t who = 0;
    while (who < voices && !dissents(who, index, turn.value_or(0), truth)) ++who;
    if (who < voices) {
      if (plan_.trusts_first) {
        const Trace witnessed = witnessed_trace(boards_[index]);
        truth = {witnessed.chains(), witnessed};
      }
      for (who = 0; who < voices; ++who)
        found.solvers[who].dissents += dissents(who, index, turn.value_or(0), truth) ? 1 : 0;
      if (found.disagreement_count++ < plan_.max_findings)
        found.disagreements.push_back(describe(index, turn, truth));
    }
    checked_.chains.push_back(static_cast<std::uint8_t>(truth.chains));
    ++found.boards_by_chains[std::min(truth.chains, kMaxChains)];
  }

  // Solvers come first, then variants.
  bool dissents(std::size_t who, std::size_t index, std::size_t turn, const Truth& truth) const {
    if (who >= counts_.size()) {
      const Outcome& outcome = outcomes_[who - counts_.size()][turn];
      return outcome.kind != Outcome::Kind::answer || outcome.answer != truth.chains ||
             (outcome.trace && *outcome.trace != bfs::trace(boards_[index]));
    }
    if (truth.witnessed && !endings_[who].empty())
      return endings_[who][index] != Ending{truth.chains, truth.witnessed->final_board()};
    // The first solver, if it is not the reference, is itself held to the reference's count.
    return who == 0 ? counts_[0][index] != truth.chains
                    : endings_[who][index] != endings_[0][index];
  }

  Disagreement describe(std::size_t index, std::optional<std::size_t> turn,
                        const Truth& truth) const {
    const Board& board = boards_[index];
    Disagreement disagreement{checked_.place_of(index), board, {}};
    disagreement.held_to = truth.witnessed ? "bfs" : plan_.solvers[0].name;
    const Trace expected = truth.witnessed ? *truth.witnessed : plan_.solvers[0].trace(board);
    for (std::size_t s = 0; s < counts_.size(); ++s) {
      const Trace trace = plan_.solvers[s].trace(board);
      Opinion opinion{plan_.solvers[s].name,
                      {},
                      endings_[s].empty() ? trace.final_board() : endings_[s][index].board,
                      dissents(s, index, 0, truth),
                      std::nullopt};
      opinion.outcome.answer = counts_[s][index];
      if (opinion.dissents) opinion.parting = find_parting(expected, trace);
      disagreement.opinions.push_back(opinion);
    }
    for (std::size_t v = 0; turn && v < outcomes_.size(); ++v) {
      const Outcome& outcome = outcomes_[v][*turn];
      const auto& trace = outcome.trace;
      disagreement.opinions.push_back({plan_.variants[v].name, outcome,
                                       trace ? std::optional(trace->final_board()) : std::nullopt,
                                       dissents(counts_.size() + v, index, *turn, truth),
                                       trace ? find_parting(expected, *trace) : std::nullopt});
      disagreement.batch.assign(given_.begin(), given_.end());
      disagreement.place_in_batch = *turn;
    }
    return disagreement;
  }

  const CheckPlan& plan_;
  CheckedBatch checked_;
  std::vector<Board> boards_;
  std::vector<bool> is_given_;  // to the variants
  std::vector<Board> settled_;
  std::span<const Board> given_;
  std::vector<std::vector<std::uint8_t>> counts_;
  std::vector<std::vector<Ending>> endings_;
  std::vector<std::vector<Outcome>> outcomes_;
};

}  // namespace

CheckedBatch check_batch(const CheckPlan& plan, const BoardBatch& batch) {
  return BatchChecker(plan, batch).run();
}

}  // namespace puyo
