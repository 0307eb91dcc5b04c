#include "pipeline/batch_check.h"

#include <algorithm>

#include "base/os/thread_time.h"
#include "engine/simd/packing.h"
#include "engine/solvers/bfs.h"
#include "search/shrink/failure.h"

namespace puyo {
namespace {

class BatchChecker {
 public:
  BatchChecker(const CheckPlan& plan, const BoardBatch& batch)
      : plan_(plan), checked_{batch, {}, {}} {
    boards_.resize(batch.boards.size());
    simd::unpack(plan.reading.target.value_or(SimdTarget::portable), batch.boards, boards_);
    for (std::size_t index = 0; index < boards_.size(); ++index)
      checked_.found.floating += batch.boards.is_settled(index) ? 0 : 1;
  }

  CheckedBatch run() {
    for (const Solver& solver : plan_.solvers) ask(solver);
    ask_variants();
    if (counts_.size() == 1 && is_reference_first() &&
        std::ranges::all_of(outcomes_, &std::vector<Outcome>::empty)) {
      checked_.chains = counts_[0];
    } else {
      std::size_t turn = 0;  // among the boards that the variants were given
      for (std::size_t index = 0; index < boards_.size(); ++index)
        compare(index, is_given(index) ? std::optional(turn++) : std::nullopt);
    }
    for (const int chains : checked_.chains)
      ++checked_.found.boards_by_chains[std::min(chains, kMaxChains)];
    return std::move(checked_);
  }

 private:
  // What the others are held to on one board.
  struct Truth {
    int chains = 0;
    std::optional<Trace> witnessed = std::nullopt;
  };

  bool is_reference_first() const { return plan_.trusts_first || plan_.solvers[0].name == "bfs"; }
  bool is_given(std::size_t index) const {
    return !plan_.variants.empty() &&
           (plan_.variants_get_floating_boards || checked_.batch.boards.is_settled(index));
  }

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
    for (std::size_t index = 0; solver.count_letters && index < counts.size(); ++index) {
      // Its two ways to a count differ, so it is held to the wrong one.
      if (counts[index] != endings[index].chains && counts[index] != bfs::chains(boards_[index]))
        endings[index].chains = counts[index];
    }
    std::ranges::transform(endings, counts.begin(), &Ending::chains);
  }

  // A variant that gives just those counts has no outcomes: it says what the first solver says.
  void ask_variants() {
    // The first batch of a file, and some later ones, show whether new workers do as the kept one.
    // More of them would find a difference sooner, and slow the run.
    constexpr std::uint64_t kBoardsBetweenNewWorkers = 524'288;
    const bool only_counts =
        checked_.batch.boards_before % kBoardsBetweenNewWorkers >= 2 * boards_.size();
    given_ = boards_;
    std::span<const std::uint8_t> counts = counts_[0];
    std::vector<std::uint8_t> settled_counts;
    if (checked_.found.floating > 0 && !plan_.variants_get_floating_boards) {
      for (std::size_t index = 0; index < boards_.size(); ++index) {
        if (!is_given(index)) continue;
        settled_.push_back(boards_[index]);
        settled_counts.push_back(counts_[0][index]);
      }
      given_ = settled_;
      counts = settled_counts;
    }
    for (const NamedCandidate& variant : plan_.variants) {
      const auto counted_in =
          only_counts && variant.counter ? variant.counter(given_, counts) : std::nullopt;
      double seconds = counted_in.value_or(0);
      for (const Outcome& outcome :
           outcomes_.emplace_back(counted_in ? std::vector<Outcome>{} : variant.ask(given_)))
        seconds += outcome.solver_seconds;
      add_tally(variant.name, seconds, given_.size());
    }
  }

  void compare(std::size_t index, std::optional<std::size_t> turn) {
    CheckResult& found = checked_.found;
    Truth truth{is_reference_first() ? counts_[0][index] : bfs::chains(boards_[index])};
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
  }

  // Solvers come first, then variants.
  bool dissents(std::size_t who, std::size_t index, std::size_t turn, const Truth& truth) const {
    if (who >= counts_.size()) {
      const std::vector<Outcome>& outcomes = outcomes_[who - counts_.size()];
      if (outcomes.empty()) return counts_[0][index] != truth.chains;
      const Outcome& outcome = outcomes[turn];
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
      if (opinion.dissents) opinion.wrong_step = find_wrong_step(expected, trace);
      disagreement.opinions.push_back(opinion);
    }
    for (std::size_t v = 0; turn && v < outcomes_.size(); ++v) {
      const Outcome outcome =
          outcomes_[v].empty() ? disagreement.opinions[0].outcome : outcomes_[v][*turn];
      const auto& trace = outcome.trace;
      disagreement.opinions.push_back({plan_.variants[v].name, outcome,
                                       trace ? std::optional(trace->final_board()) : std::nullopt,
                                       dissents(counts_.size() + v, index, *turn, truth),
                                       trace ? find_wrong_step(expected, *trace) : std::nullopt});
      disagreement.batch.assign(given_.begin(), given_.end());
      disagreement.place_in_batch = *turn;
    }
    return disagreement;
  }

  const CheckPlan& plan_;
  CheckedBatch checked_;
  std::vector<Board> boards_;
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
