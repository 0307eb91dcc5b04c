#include "diagnosis/repair/checking.h"

#include <algorithm>

#include "base/jobs/jobs.h"
#include "judge/trial/board_run.h"
#include "search/generate/corners.h"
#include "search/generate/profiles.h"
#include "search/generate/recolouring.h"

namespace puyo {
namespace {

Board unseen_board(std::uint64_t seed, std::uint64_t index) {
  if (index % 200 == 1) return late_top_row_board(Random(seed, index));
  if (index % 2 == 0) return mixed_board(seed, index / 2);
  const auto is_random = [](const Profile& profile) { return profile.name == "random"; };
  const int turn = static_cast<int>(index / 2 % 8);
  return generate(
      *std::find_if(all_profiles().begin(), all_profiles().end(), is_random),
      {.colours = ColourSet::first(2 + turn % 2), .height = 3 + turn / 2, .chains = std::nullopt},
      ~seed, index);
}

}  // namespace

Checked check_boards(const Runner& runner, double timeout, std::span<const Board> boards,
                     Deadline deadline) {
  const auto is_in_time = [&](std::size_t /*boards*/) { return !is_past(deadline); };
  const BoardRun run = run_boards(runner, timeout, boards, {.failures = 1, .goes_on = is_in_time});
  const Counterexample* failure = run.first_failure();
  return {run.passed(), failure == nullptr ? std::nullopt : std::optional(failure->board)};
}

Checked check_unseen_boards(const Runner& runner, double timeout, std::set<Board> seen,
                            std::uint64_t seed, Deadline deadline, const ColourSet& colours) {
  constexpr std::size_t kRound = 5'000;
  Checked checked;
  for (std::uint64_t first = 0;
       checked.passed < kUnseenBoards && !checked.failed && !is_past(deadline); first += kRound) {
    std::vector<Board> boards(std::min(kRound, kUnseenBoards - checked.passed));
    parallel_for_each(boards.size(), [&](std::size_t index) {
      boards[index] =
          like_in_colours(unseen_board(seed, first + index), colours, Random(seed, first + index));
    });
    std::erase_if(boards, [&](const Board& board) { return !seen.insert(board).second; });
    const Checked round = check_boards(runner, timeout, boards, deadline);
    checked = {checked.passed + round.passed, round.failed};
  }
  return checked;
}

}  // namespace puyo
