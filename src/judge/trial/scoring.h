// A score. Each group of boards earns a share, and results/marks.h averages those.
#pragma once

#include <span>
#include <vector>

#include "judge/trial/board_run.h"
#include "results/board_set.h"

namespace puyo {

// After `run` has stopped at a limit: fills in its rows with the rest of each group. Hangs are
// slow, so a group with many is left once a fair sample of its pairs tells its share closely
// enough.
void run_rest_of_groups(const Runner& runner, const TimeBudget& budget,
                        std::span<const Board> boards, std::span<const BoardGroup> groups,
                        const std::function<bool(std::size_t)>& goes_on, BoardRun& run);

// Each board is paired with one that has another answer, and counts only if both pass. So no fixed
// output earns anything. If all the boards have one answer, they count singly. A group that lost
// marks gets its smallest failing board, or else a partner's, as `fresh` shows it, if that is
// given.
std::vector<GroupResult> score_groups(std::span<const BoardVerdict> rows,
                                      std::span<const Board> boards,
                                      std::span<const BoardGroup> groups,
                                      const Candidate& fresh = nullptr);

}  // namespace puyo
