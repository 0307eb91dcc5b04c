#include "pipeline/cross_check.h"

#include <set>

#include "pipeline/stated_answers.h"
#include "search/shrink/failure.h"
#include "search/shrink/shrink.h"

namespace puyo {
namespace {

void add_batch(const CheckedBatch& checked, std::size_t max_findings, CheckResult& result) {
  const CheckResult& found = checked.found;
  result.files += checked.batch.boards_before == 0 ? 1 : 0;
  result.boards += checked.chains.size();
  result.floating += found.floating;
  for (std::size_t chains = 0; chains < found.boards_by_chains.size(); ++chains)
    result.boards_by_chains[chains] += found.boards_by_chains[chains];
  for (std::size_t s = 0; s < found.solvers.size(); ++s) {
    result.solvers[s].seconds += found.solvers[s].seconds;
    result.solvers[s].timing.add(found.solvers[s].timing);
    result.solvers[s].dissents += found.solvers[s].dissents;
  }
  result.disagreement_count += found.disagreement_count;
  for (const Disagreement& disagreement : found.disagreements) {
    if (result.disagreements.size() < max_findings) result.disagreements.push_back(disagreement);
  }
}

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
  CheckResult result;
  for (const Solver& solver : plan.solvers) result.solvers.push_back({solver.name});
  for (const NamedCandidate& variant : plan.variants) result.solvers.push_back({variant.name});
  StatedAnswers stated(plan, result);
  const BoardConsumer consumer{
      .work = [&](const BoardBatch& batch) -> Delivery {
        return [&, checked = check_batch(plan, batch)] {
          add_batch(checked, plan.max_findings, result);
          stated.add(checked);
          if (plan.on_batch) plan.on_batch(checked.batch);
        };
      },
      .begin_file = [&](const BoardFile& file) { stated.begin_file(file); },
      .end_file = [&] { stated.end_file(); },
  };
  stream_boards(plan.files, plan.reading, consumer, progress);
  stated.finish();
  shrink_disagreements(plan, result);
  return result;
}

}  // namespace puyo
