#include "diagnosis/repair/checking.h"

#include <algorithm>
#include <mutex>

#include "base/jobs/jobs.h"
#include "engine/solvers/bfs.h"
#include "programs/languages/batch_protocol.h"
#include "search/generate/corners.h"
#include "search/generate/profiles.h"

namespace puyo {
namespace {

Board unseen_board(std::uint64_t seed, std::uint64_t index) {
  if (index % 200 == 1) return late_top_row_board(Random(seed, index));
  if (index % 2 == 0) return mixed_board(seed, index / 2);
  const auto is_random = [](const Profile& profile) { return profile.name == "random"; };
  const int turn = static_cast<int>(index / 2 % 8);
  return generate(*std::find_if(all_profiles().begin(), all_profiles().end(), is_random),
                  {.colours = 2 + turn % 2, .height = 3 + turn / 2, .chains = std::nullopt}, ~seed,
                  index);
}

}  // namespace

bool is_right(const Outcome& outcome, const Board& board) {
  return outcome.kind == Outcome::Kind::answer && outcome.answer == bfs::chains(board);
}

Checked check_boards(const Candidate& candidate, std::span<const Board> boards, Deadline deadline) {
  Checked checked;
  std::mutex mutex;
  const auto goes_on = [&] {
    const std::scoped_lock lock(mutex);
    return !checked.failed && !is_past(deadline);
  };
  parallel_for_each((boards.size() + kBoardsInRequest - 1) / kBoardsInRequest, [&](std::size_t at) {
    std::span<const Board> left = boards.subspan(at * kBoardsInRequest);
    left = left.first(std::min(left.size(), kBoardsInRequest));
    while (!left.empty() && goes_on()) {
      for (const Outcome& outcome : candidate(left)) {
        const bool has_passed = is_right(outcome, left.front());
        const std::scoped_lock lock(mutex);
        checked.passed += has_passed ? 1 : 0;
        if (!has_passed && !checked.failed) checked.failed = left.front();
        left = left.subspan(1);
      }
    }
  });
  return checked;
}

Checked check_unseen_boards(const Candidate& candidate, std::set<Board> seen, std::uint64_t seed,
                            Deadline deadline) {
  constexpr std::size_t kRound = 2'000;
  Checked checked;
  for (std::uint64_t first = 0;
       checked.passed < kUnseenBoards && !checked.failed && !is_past(deadline); first += kRound) {
    std::vector<Board> boards(std::min(kRound, kUnseenBoards - checked.passed));
    parallel_for_each(boards.size(), [&](std::size_t index) {
      boards[index] = unseen_board(seed, first + index);
    });
    std::erase_if(boards, [&](const Board& board) { return !seen.insert(board).second; });
    const Checked round = check_boards(candidate, boards, deadline);
    checked = {checked.passed + round.passed, round.failed};
  }
  return checked;
}

}  // namespace puyo
