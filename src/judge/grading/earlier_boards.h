// The boards that a submission has passed or failed before, which it is held to.
#pragma once

#include <span>
#include <string>
#include <vector>

#include "judge/trial/trial.h"

namespace puyo {

struct EarlierBoards {
  std::vector<Batch> failed;  // its counterexamples
  std::vector<Batch> fixed;   // older ones, which it has passed since
  BoardBits passed;           // of this run's suite, if it was failing
};

// The suite and the earlier counterexamples. They go first, so that a failure that has come back is
// shown on the same board. Groups know their boards by number, so for a score they go last.
std::vector<Board> with_earlier(std::vector<Board> suite, const EarlierBoards& earlier,
                                bool is_for_a_score);

// After a trial on `boards`, gives the result its record and its fixed boards. A failure is also
// run on what it passed before and the trial did not reach. If it now fails any such board, the
// smallest becomes the trial's first finding.
void record_boards(const EarlierBoards& earlier, std::span<const Board> suite,
                   const std::string& suite_hash, std::span<const Board> boards, Trial& trial,
                   SubmissionResult& result);

}  // namespace puyo
