#include "pipeline/stated_answers.h"

#include <algorithm>
#include <utility>

#include "base/text/errors.h"
#include "base/text/wording.h"
#include "search/shrink/failure.h"

namespace puyo {
namespace {

// N.out and N.ans are a problem's own answers, and no solver's output.
GivenAnswer take_number(AnswerFile& answers, const BoardBatch& batch, std::size_t index) {
  GivenAnswer given = answers.take(batch, index);
  if (!given.other_text) return given;
  throw InputError(at_line(answers.name(), given.stated.line,
                           "expected one whole number a line, not '" + *given.other_text + "'"));
}

}  // namespace

void StatedAnswers::Sample::offer(const BoardBatch& batch, std::size_t index, std::int64_t answer) {
  constexpr std::size_t kMost = 10'000;  // a known fault plays as many in a tenth of a second
  if (offered++ % spacing != 0) return;
  if (kept.size() == kMost) {
    for (std::size_t half = 0; half < kMost / 2; ++half) kept[half] = kept[2 * half];
    kept.resize(kMost / 2);
    spacing *= 2;
  }
  kept.push_back({batch.boards[index], answer});
}

StatedAnswers::StatedAnswers(const CheckPlan& plan, CheckResult& result)
    : plan_(plan), result_(result) {
  if (plan.expect_path) expected_.emplace(Input(*plan.expect_path), /*takes_ids=*/true);
}

void StatedAnswers::begin_file(const BoardFile& file) {
  for (const std::string& path : file.answer_paths)
    beside_file_.emplace_back(Input(path), /*takes_ids=*/false);
}

void StatedAnswers::add(const CheckedBatch& checked) {
  const BoardBatch& batch = checked.batch;
  if (batch.answers.empty() && beside_file_.empty() && !expected_) return;
  auto in_file = batch.answers.begin();
  for (std::size_t index = 0; index < checked.chains.size(); ++index) {
    int chains = checked.chains[index];
    const auto compare = [&](const GivenAnswer& given, const std::string& file, bool is_profiled) {
      ++result_.stated_answers;
      if (given.stated.value != chains && plan_.trusts_first)
        chains = ask_witnesses(checked, index, chains);
      if (given.stated.value != chains) add_wrong_answer(checked, index, chains, given, file);
      if (is_profiled) add_to_profile(batch, index, chains, given);
    };
    if (in_file != batch.answers.end() && in_file->index == index)
      compare({(in_file++)->stated}, batch.file, !expected_);
    for (AnswerFile& answers : beside_file_)
      compare(take_number(answers, batch, index), answers.name(), !expected_);
    if (!expected_) continue;
    const GivenAnswer given = expected_->take(batch, index);
    compare(given, expected_->name(), true);
    if (given.stated.value != chains && expected_->goes_by_ids() && given.cells.empty())
      note_shared_id(batch, index);
  }
}

void StatedAnswers::end_file() {
  for (AnswerFile& answers : beside_file_) answers.finish();
  beside_file_.clear();
}

void StatedAnswers::finish() {
  if (expected_) expected_->finish();
  result_.diagnosis = diagnose_answers(wrong_.kept, right_.kept);
}

// Their count. If it is not the first solver's, that is a finding too.
int StatedAnswers::ask_witnesses(const CheckedBatch& checked, std::size_t index, int chains) {
  const Board board = checked.batch.boards[index];
  const int truth = witnessed_trace(board).chains();
  if (truth == chains) return truth;
  ++result_.solvers[0].dissents;
  --result_.boards_by_chains[std::min(chains, kMaxChains)];
  ++result_.boards_by_chains[truth];
  Opinion opinion{result_.solvers[0].name, {}, std::nullopt, true, std::nullopt};
  opinion.outcome.answer = chains;
  if (result_.disagreement_count++ < plan_.max_findings)
    result_.disagreements.push_back({checked.place_of(index), board, {opinion}});
  return truth;
}

void StatedAnswers::add_wrong_answer(const CheckedBatch& checked, std::size_t index, int chains,
                                     const GivenAnswer& given, const std::string& file) {
  ++result_.wrong_answer_count;
  const Board board = checked.batch.boards[index];
  std::vector<WrongAnswer>& kept = result_.wrong_answers;
  const auto size_of = [](const WrongAnswer& wrong) { return count_puyos(wrong.board); };
  const int puyos = count_puyos(board);
  if (kept.size() == plan_.max_findings && (kept.empty() || puyos >= size_of(kept.back()))) return;
  kept.insert(std::ranges::upper_bound(kept, puyos, {}, size_of),
              {checked.place_of(index), board, chains, given.stated.value, file, given.stated.line,
               given.other_text});
  if (kept.size() > plan_.max_findings) kept.pop_back();
}

// Right answers that come in another order make at least two boards of one ID look wrong. So only
// the IDs with a wrong answer need be remembered, and only the first of those.
void StatedAnswers::note_shared_id(const BoardBatch& batch, std::size_t index) {
  constexpr std::size_t kMostIds = 10'000;
  const std::string id = batch.id_of(index).text;
  if (wrong_ids_.contains(id) && !std::exchange(has_noted_shared_id_, true)) {
    plan_.reading.note(at_line(batch.file, batch.line_of(index),
                               "an earlier board has this ID too, and both have a wrong answer. "
                               "Boards that share an ID take its answers in order; if those may "
                               "come in another order, give each board its own ID"));
  }
  if (wrong_ids_.size() < kMostIds) wrong_ids_.insert(id);
}

// The answers that are added here are taken to come from one solver.
void StatedAnswers::add_to_profile(const BoardBatch& batch, std::size_t index, int chains,
                                   const GivenAnswer& given) {
  const bool is_right = given.stated.value == chains;
  ++result_.stated_by_chains[std::min(chains, kMaxChains)];
  result_.right_by_chains[std::min(chains, kMaxChains)] += is_right ? 1 : 0;
  if (!given.other_text) (is_right ? right_ : wrong_).offer(batch, index, given.stated.value);
}

}  // namespace puyo
