#include "pipeline/stated_answers.h"

#include <algorithm>

namespace puyo {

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

void StatedAnswers::compare(const CheckedBatch& checked, std::size_t index, int chains,
                            const GivenAnswer& given, const std::string& file) {
  ++result_.stated_answers;
  if (given.stated.value == chains) return;
  ++result_.wrong_answer_count;
  const Board board = checked.batch.boards[index];
  std::vector<WrongAnswer>& kept = result_.wrong_answers;
  const auto size_of = [](const WrongAnswer& wrong) { return count_puyos(wrong.board); };
  const int puyos = count_puyos(board);
  if (kept.size() == max_findings_ && (kept.empty() || puyos >= size_of(kept.back()))) return;
  kept.insert(std::ranges::upper_bound(kept, puyos, {}, size_of),
              {checked.place_of(index), board, chains, given.stated.value, file, given.stated.line,
               given.other_text});
  if (kept.size() > max_findings_) kept.pop_back();
}

void StatedAnswers::add_to_profile(const BoardBatch& batch, std::size_t index, int chains,
                                   const GivenAnswer& given) {
  const bool is_right = given.stated.value == chains;
  ++result_.stated_by_chains[std::min(chains, kMaxChains)];
  result_.right_by_chains[std::min(chains, kMaxChains)] += is_right ? 1 : 0;
  if (!given.other_text) (is_right ? right_ : wrong_).offer(batch, index, given.stated.value);
}

void StatedAnswers::finish() { result_.diagnosis = diagnose_answers(wrong_.kept, right_.kept); }

}  // namespace puyo
