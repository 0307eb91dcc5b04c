#include "diagnosis/repair/quick_check.h"

#include <algorithm>

#include "judge/trial/board_run.h"

namespace puyo {
namespace {

constexpr std::size_t kFew = 6;
constexpr std::size_t kSample = 24;
constexpr std::size_t kMostBoards = 40;

std::span<const Board> first(const std::vector<Board>& boards, std::size_t most) {
  return std::span(boards).first(std::min(most, boards.size()));
}

// Spread over all of them, from the first.
std::vector<Board> sample_of(const std::vector<Board>& boards) {
  std::vector<Board> sample;
  const std::size_t count = std::min(kSample, boards.size());
  sample.reserve(count);
  for (std::size_t index = 0; index < count; ++index)
    sample.push_back(boards[index * boards.size() / count]);
  return sample;
}

}  // namespace

QuickCheck::QuickCheck(const KnownBoards& known, const TimeBudget& budget)
    : known_{sample_of(known.failed), sample_of(known.passed)}, budget_(budget) {
  for (const auto* boards : {&known.failed, &std::as_const(known_.passed)}) {
    for (const Board& board : first(*boards, kFew)) boards_.push_back(board);
  }
}

bool QuickCheck::calibrate(const Runner& original) {
  // The first boards pay for loading the program, so they are not timed.
  const auto run = [&] { return run_boards(original, budget_.limit, known_.passed, {}); };
  const std::size_t passed = run().passed();
  slowest_seconds_ = run().slowest_seconds;
  return 2 * passed >= known_.passed.size() && first_failure(original);
}

bool QuickCheck::mends_first_board(const Runner& edited) const {
  const double timeout = TimeBudget::for_first_try_of_edit(slowest_seconds_);
  return !check_boards(edited, timeout, first(boards_, 1)).failed;
}

std::optional<Board> QuickCheck::first_failure(const Runner& edited) const {
  return check_boards(edited, budget_.for_hang(slowest_seconds_), boards_).failed;
}

std::optional<QuickCheck::Help> QuickCheck::help_of(const Runner& edited) const {
  constexpr int kBreakingCosts = 3;
  constexpr std::size_t kMostBroken = 2;
  const double timeout = budget_.for_hang(slowest_seconds_);
  const BoardRun kept = run_boards(edited, timeout, known_.passed, {kMostBroken + 1, SIZE_MAX});
  if (kept.failures.size() > kMostBroken) return std::nullopt;
  const BoardRun mended = run_boards(edited, timeout, known_.failed, {SIZE_MAX, SIZE_MAX});
  Help help{
      static_cast<int>(mended.passed()) - kBreakingCosts * static_cast<int>(kept.failures.size()),
      {}};
  for (const auto& [run, boards] :
       {std::tie(kept, known_.passed), std::tie(mended, known_.failed)}) {
    for (std::size_t row = 0; row < boards.size(); ++row)
      (run.failures.contains(row) ? help.known.failed : help.known.passed).push_back(boards[row]);
  }
  return help.gain > 0 ? std::optional(help) : std::nullopt;
}

void QuickCheck::add(const Board& board) {
  boards_.insert(boards_.begin() + 1, board);
  if (boards_.size() > kMostBoards) boards_.pop_back();
}

}  // namespace puyo
