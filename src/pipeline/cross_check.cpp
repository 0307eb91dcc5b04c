#include "pipeline/cross_check.h"

#include <algorithm>
#include <set>

#include "base/text/errors.h"
#include "base/text/wording.h"
#include "pipeline/stated_answers.h"
#include "search/shrink/failure.h"
#include "search/shrink/shrink.h"

namespace puyo {
namespace {

class Tally {
 public:
  explicit Tally(const CheckPlan& plan)
      : max_findings_(plan.max_findings),
        trusts_first_(plan.trusts_first),
        stated_(result_, plan.max_findings) {
    for (const Solver& solver : plan.solvers) result_.solvers.push_back({solver.name});
    for (const NamedCandidate& variant : plan.variants) result_.solvers.push_back({variant.name});
    if (plan.expect_path) expected_.emplace(Input(*plan.expect_path), /*takes_ids=*/true);
  }

  void begin_file(const BoardFile& file) {
    for (const std::string& path : file.answer_paths)
      beside_file_.emplace_back(Input(path), /*takes_ids=*/false);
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
      result_.solvers[s].timing.add(found.solvers[s].timing);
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
    stated_.finish();
    return result_;
  }

 private:
  // The witnesses' count. If it is not the first solver's, that is a finding too.
  int refereed(const CheckedBatch& checked, std::size_t index, int chains) {
    const Board board = checked.batch.boards[index];
    const int truth = witnessed_trace(board).chains();
    if (truth == chains) return truth;
    ++result_.solvers[0].dissents;
    --result_.boards_by_chains[std::min(chains, kMaxChains)];
    ++result_.boards_by_chains[truth];
    Opinion opinion{result_.solvers[0].name, {}, std::nullopt, true, std::nullopt};
    opinion.outcome.answer = chains;
    if (result_.disagreement_count++ < max_findings_)
      result_.disagreements.push_back({checked.place_of(index), board, {opinion}});
    return truth;
  }

  void compare_stated_answers(const CheckedBatch& checked) {
    const BoardBatch& batch = checked.batch;
    if (batch.answers.empty() && beside_file_.empty() && !expected_) return;
    auto in_file = batch.answers.begin();
    for (std::size_t index = 0; index < checked.chains.size(); ++index) {
      int chains = checked.chains[index];
      const auto compare = [&](const GivenAnswer& given, const std::string& file,
                               bool is_profiled) {
        if (given.stated.value != chains && trusts_first_)
          chains = refereed(checked, index, chains);
        stated_.compare(checked, index, chains, given, file);
        if (is_profiled) stated_.add_to_profile(batch, index, chains, given);
      };
      if (in_file != batch.answers.end() && in_file->index == index)
        compare({(in_file++)->stated}, batch.file, !expected_);
      for (AnswerFile& answers : beside_file_) {
        const GivenAnswer given = answers.take(batch, index);
        // These are a problem's own answers, and no solver's output.
        if (given.other_text) {
          throw InputError(
              at_line(answers.name(), given.stated.line,
                      "expected one whole number a line, not '" + *given.other_text + "'"));
        }
        compare(given, answers.name(), !expected_);
      }
      if (expected_) compare(expected_->take(batch, index), expected_->name(), true);
    }
  }

  std::size_t max_findings_;
  bool trusts_first_;
  std::optional<AnswerFile> expected_;
  std::vector<AnswerFile> beside_file_;
  CheckResult result_;
  StatedAnswers stated_;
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
        return [&, checked = check_batch(plan, batch)] {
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
