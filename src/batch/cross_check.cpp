#include "batch/cross_check.h"

#include <algorithm>
#include <ctime>
#include <memory>

#include "solvers/bfs.h"
#include "text/answer_file.h"

namespace puyo {
namespace {

double thread_seconds() {
  timespec now{};
  ::clock_gettime(CLOCK_THREAD_CPUTIME_ID, &now);
  return static_cast<double>(now.tv_sec) + static_cast<double>(now.tv_nsec) * 1e-9;
}

BoardPlace place_of(const BoardBatch& batch, std::size_t index) {
  return {batch.file, batch.line_of(index), batch.boards_before + index + 1};
}

// What the solvers said about one batch. Stated answers are compared later, in order.
struct CheckedBatch {
  BoardBatch batch;
  std::vector<int> chains;
  CheckResult found;
};

Disagreement describe(const std::vector<Solver>& solvers, const Board& board,
                      const std::vector<std::vector<Ending>>& endings, std::size_t index) {
  Disagreement disagreement{.place = {}, .board = board, .opinions = {}};
  const Trace expected = solvers[0].trace(board);
  for (std::size_t s = 0; s < solvers.size(); ++s) {
    const Ending& ending = endings[s][index];
    const bool dissents = ending != endings[0][index];
    disagreement.opinions.push_back(
        {solvers[s].name, ending.chains, ending.board, dissents,
         dissents ? find_parting(expected, solvers[s].trace(board)) : std::nullopt});
  }
  return disagreement;
}

CheckedBatch check_batch(const CheckPlan& plan, const BoardBatch& batch) {
  CheckedBatch checked{batch, {}, {}};
  CheckResult& found = checked.found;
  std::vector<Board> boards;
  batch.boards.unpack_into(boards);

  std::vector<std::vector<Ending>> endings;
  for (const Solver& solver : plan.solvers) {
    endings.emplace_back(boards.size());
    const double start = thread_seconds();
    solver.play(boards, endings.back());
    found.solvers.push_back({solver.name, thread_seconds() - start});
  }

  for (std::size_t index = 0; index < boards.size(); ++index) {
    const Ending& first = endings[0][index];
    // Stated answers are held against the reference, even if the first solver is another.
    const int chains = plan.solvers[0].name == "bfs" ? first.chains : bfs::chains(boards[index]);
    checked.chains.push_back(chains);
    ++found.boards_by_chains[std::min(chains, kMaxChains)];
    found.floating += is_settled(boards[index]) ? 0 : 1;
    bool disputed = false;
    for (std::size_t s = 1; s < endings.size(); ++s) {
      if (endings[s][index] == first) continue;
      ++found.solvers[s].dissents;
      disputed = true;
    }
    if (disputed && found.disagreement_count++ < plan.max_findings) {
      found.disagreements.push_back(describe(plan.solvers, boards[index], endings, index));
      found.disagreements.back().place = place_of(batch, index);
    }
  }
  return checked;
}

class Tally {
 public:
  explicit Tally(const CheckPlan& plan) : max_findings_(plan.max_findings) {
    for (const Solver& solver : plan.solvers) result_.solvers.push_back({solver.name});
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
        result_.wrong_answers.push_back(
            {place_of(batch, index), batch.boards[index], chains, stated.value, file, stated.line});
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

}  // namespace

CheckResult cross_check(const CheckPlan& plan, const ReadProgress& progress) {
  Tally tally(plan);
  const BoardConsumer consumer{
      .work = [&](const BoardBatch& batch) -> Delivery {
        return [&, checked = check_batch(plan, batch)] {
          tally.add(checked);
          if (plan.on_batch) plan.on_batch(checked.batch);
        };
      },
      .begin_file = [&](const BoardFile& file) { tally.begin_file(file); },
      .end_file = [&] { tally.end_file(); },
  };
  stream_boards(plan.files, plan.reading, consumer, progress);
  return tally.finish();
}

}  // namespace puyo
