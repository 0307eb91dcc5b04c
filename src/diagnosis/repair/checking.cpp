#include "diagnosis/repair/checking.h"

#include <algorithm>

#include "base/jobs/jobs.h"
#include "judge/trial/board_run.h"
#include "search/generate/corners.h"
#include "search/generate/profiles.h"
#include "search/generate/recolouring.h"

namespace puyo {
namespace {

// Small boards in two or three colours are quick to play, and pop often.
Board small_board(std::uint64_t seed, std::uint64_t index) {
  constexpr int kLowest = 3;
  constexpr int kHeights = 4;
  const int turn = static_cast<int>(index / 2 % (2 * kHeights));
  const Recipe recipe{.colours = ColourSet::first(2 + turn % 2),
                      .height = kLowest + turn / 2,
                      .chains = std::nullopt};
  return generate(*std::ranges::find(all_profiles(), "random", &Profile::name), recipe, ~seed,
                  index);
}

Board unseen_board(std::uint64_t seed, std::uint64_t index) {
  constexpr std::size_t kLateAtTheTop = 100;  // the profiles almost never make one
  if (index % (kUnseenBoards / kLateAtTheTop) == 1) return late_top_row_board(Random(seed, index));
  return index % 2 == 0 ? mixed_board(seed, index / 2) : small_board(seed, index);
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
  constexpr std::size_t kRound = 5'000;  // so that an early failure saves making the rest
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
