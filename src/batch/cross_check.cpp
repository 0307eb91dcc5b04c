#include "batch/cross_check.h"

#include <algorithm>
#include <ctime>
#include <set>

#include "engine/reading/answer_file.h"
#include "engine/solvers/bfs.h"
#include "search/shrink/failure.h"
#include "search/shrink/shrink.h"

namespace puyo {
namespace {

// What the solvers and variants said about one batch. Stated answers are compared later, in order.
struct CheckedBatch {
  BoardBatch batch;
  std::vector<int> chains;  // by the reference
  CheckResult found;

  BoardPlace place_of(std::size_t index) const {
    return {batch.file, batch.line_of(index), batch.boards_before + index + 1};
  }
};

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

class Tally {
 public:
  explicit Tally(const CheckPlan& plan) : max_findings_(plan.max_findings) {
    for (const Solver& solver : plan.solvers) result_.solvers.push_back({solver.name});
    for (const NamedCandidate& variant : plan.variants) result_.solvers.push_back({variant.name});
    if (plan.expect_path) expected_.emplace(*plan.expect_path);
  }

  void begin_file(const BoardFile& file) {
    for (const std::string& path : file.answer_paths) beside_file_.emplace_back(path);
  }

  void end_file() {
    for (AnswerFile& answers : beside_file_) answers.finish();
    beside_file_.clear();
  }

  void add(const CheckedBatch& checked) {
    const CheckResult& found = checked.found;
    result_.files += checked.batch.boards_before == 0 ? 1 : 0;
    result_.boards += checked.chains.size();
    result_.floating += found.floating;
    for (std::size_t chains = 0; chains < found.boards_by_chains.size(); ++chains) {
      result_.boards_by_chains[chains] += found.boards_by_chains[chains];
    }
    for (std::size_t s = 0; s < found.solvers.size(); ++s) {
      result_.solvers[s].seconds += found.solvers[s].seconds;
      result_.solvers[s].dissents += found.solvers[s].dissents;
    }
    result_.disagreement_count += found.disagreement_count;
    for (const Disagreement& disagreement : found.disagreements) {
      if (result_.disagreements.size() < max_findings_)
        result_.disagreements.push_back(disagreement);
    }
    compare_stated_answers(checked);
  }

  CheckResult finish() {
    if (expected_) expected_->finish();
    return result_;
  }

 private:
  void compare_stated_answers(const CheckedBatch& checked) {
    const BoardBatch& batch = checked.batch;
    auto in_file = batch.answers.begin();
    for (std::size_t index = 0; index < checked.chains.size(); ++index) {
      const auto compare = [&](const StatedAnswer& stated, const std::string& file) {
        ++result_.stated_answers;
        const int chains = checked.chains[index];
        if (stated.value == chains || result_.wrong_answer_count++ >= max_findings_) return;
        result_.wrong_answers.push_back({checked.place_of(index), batch.boards[index], chains,
                                         stated.value, file, stated.line});
      };
      if (in_file != batch.answers.end() && in_file->index == index) {
        compare((in_file++)->stated, batch.file);
      }
      for (AnswerFile& answers : beside_file_) compare(answers.take(batch, index), answers.name());
      if (expected_) compare(expected_->take(batch, index), expected_->name());
    }
  }

  std::size_t max_findings_;
  std::optional<AnswerFile> expected_;
  std::vector<AnswerFile> beside_file_;
  CheckResult result_;
};

std::optional<Counterexample> shrink_opinion(const CheckPlan& plan, const Disagreement& found,
                                             std::size_t who) {
  try {
    if (who < plan.solvers.size()) {
      const Candidate candidate = as_candidate(plan.solvers[who]);
      const auto failure = first_failure(candidate, {&found.board, 1});
      return failure ? std::optional(shrink(candidate, *failure)) : std::nullopt;
    }
    return shrink_in_batch(plan.variants[who - plan.solvers.size()].ask, found.batch,
                           found.place_in_batch);
  } catch (const WitnessesDisagree&) {
    return std::nullopt;  // which is the very finding; it is reported unshrunk
  }
}

void shrink_disagreements(const CheckPlan& plan, CheckResult& result) {
  std::set<std::size_t> slow;  // those that exceed a limit are shrunk only once
  for (Disagreement& found : result.disagreements) {
    for (std::size_t who = 0; who < found.opinions.size(); ++who) {
      Opinion& opinion = found.opinions[who];
      if (opinion.outcome.exceeds_a_limit() && !slow.insert(who).second) continue;
      if (opinion.dissents || who == 0) opinion.shrunk = shrink_opinion(plan, found, who);
    }
  }
}

}  // namespace

CheckResult cross_check(const CheckPlan& plan, const ReadProgress& progress) {
  Tally tally(plan);
  const BoardConsumer consumer{
      .work = [&](const BoardBatch& batch) -> Delivery {
        return [&, checked = BatchChecker(plan, batch).run()] {
          tally.add(checked);
          if (plan.on_batch) plan.on_batch(checked.batch);
        };
      },
      .begin_file = [&](const BoardFile& file) { tally.begin_file(file); },
      .end_file = [&] { tally.end_file(); },
  };
  stream_boards(plan.files, plan.reading, consumer, progress);
  CheckResult result = tally.finish();
  shrink_disagreements(plan, result);
  return result;
}

}  // namespace puyo
