#include "judge/grading/earlier_boards.h"

#include <algorithm>
#include <map>
#include <ranges>

#include "search/shrink/failure.h"

namespace puyo {
namespace {

using Verdicts = std::map<Board, Verdict>;

void add_rows(const Trial& trial, std::span<const Board> boards, Verdicts& verdicts) {
  for (std::size_t row = 0; row < trial.rows.size(); ++row) {
    if (const std::optional<Verdict>& verdict = trial.rows[row].verdict)
      verdicts.emplace(boards[row], *verdict);
  }
}

// The one with the fewest puyos. A hang is taken only for lack of any other.
std::optional<Board> smallest_failed(std::vector<Board> boards, const Verdicts& verdicts) {
  std::erase_if(boards, [&](const Board& board) {
    return !verdicts.contains(board) || verdicts.at(board) == Verdict::ac;
  });
  if (boards.empty()) return std::nullopt;
  return std::ranges::min(boards, {}, [&](const Board& board) {
    return std::pair(verdicts.at(board) == Verdict::tle, count_puyos(board));
  });
}

void hold_to(const std::vector<Board>& passed, Trial& trial, Verdicts& verdicts) {
  std::vector<Board> rest = passed;
  std::erase_if(rest, [&](const Board& board) { return verdicts.contains(board); });
  if (!rest.empty() && !smallest_failed(passed, verdicts))
    add_rows(run_trial(trial.runners, rest, {{.failures = 1}}), rest, verdicts);
  const std::optional<Board> lost = smallest_failed(passed, verdicts);
  if (!lost) return;
  // It is not shrunk, since a smaller board may be one that it failed all along.
  std::optional<Counterexample> found = trial.findings[0];
  if (found->board != *lost) found = first_failure(trial.runners.fresh(), {&*lost, 1});
  if (!found) return;
  found->passed_in_baseline = true;
  std::erase_if(trial.findings,
                [&](const Counterexample& other) { return other.fails_like(*found); });
  trial.findings.insert(trial.findings.begin(), *found);
}

}  // namespace

std::vector<Board> with_earlier(std::vector<Board> suite, const EarlierBoards& earlier,
                                bool is_for_a_score) {
  for (const std::vector<Batch>* batches : {&earlier.fixed, &earlier.failed}) {
    for (const Batch& batch : std::views::reverse(*batches)) {
      if (batch.size() != 1) continue;
      if (!is_for_a_score) std::erase(suite, batch[0]);
      if (std::ranges::count(suite, batch[0]) == 0)
        suite.insert(is_for_a_score ? suite.end() : suite.begin(), batch[0]);
    }
  }
  return suite;
}

void record_boards(const EarlierBoards& earlier, std::span<const Board> suite,
                   const std::string& suite_hash, std::span<const Board> boards, Trial& trial,
                   SubmissionResult& result) {
  std::vector<Batch>& fixed = result.fixed_boards = earlier.fixed;
  if (trial.findings.empty()) {
    fixed.insert(fixed.end(), earlier.failed.begin(), earlier.failed.end());
    return;
  }
  // Else its next run may fail a board that this one passed, with nothing changed.
  const bool is_steady = !trial.is_erratic && trial.findings[0].batch.empty() &&
                         !result.has_note("uninitialised") && !result.has_note("by-chance");
  std::vector<Board> passed;
  for (const Batch& batch : earlier.fixed) {
    if (batch.size() == 1) passed.push_back(batch[0]);
  }
  for (std::size_t index = 0; index < suite.size(); ++index) {
    if (earlier.passed.has(index)) passed.push_back(suite[index]);
  }
  Verdicts verdicts;
  add_rows(trial, boards, verdicts);
  hold_to(passed, trial, verdicts);

  const auto passes = [&](const Board& board) {
    return is_steady && verdicts.contains(board) && verdicts.at(board) == Verdict::ac;
  };
  const auto fails = [&](const Board& board) {
    return verdicts.contains(board) && verdicts.at(board) != Verdict::ac;
  };
  BoardRecord& record = result.records[suite_hash];
  for (std::size_t index = 0; index < suite.size(); ++index) {
    if (passes(suite[index])) record.passed.add(index);
    if (fails(suite[index])) record.failed.add(index);
  }
  std::erase_if(fixed, [&](const Batch& batch) {
    return batch == trial.findings[0].batch || (batch.size() == 1 && fails(batch[0]));
  });
  for (const Batch& batch : earlier.failed) {
    if (batch.size() == 1 && passes(batch[0])) fixed.push_back(batch);
  }
}

}  // namespace puyo
