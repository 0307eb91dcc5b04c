#include "diagnosis/repair/quick_check.h"

#include <algorithm>

#include "judge/trial/board_run.h"

namespace puyo {
namespace {

// More boards reject more edits before the long check, and slow every edit that gets past the
// first.
constexpr std::size_t kFirstBoards = 6;  // of the failed, and as many of the passed
constexpr std::size_t kMostBoards = 40;  // with those that add() learns of
// Of the failed, and as many of the passed, to measure how much an edit helps.
constexpr std::size_t kSample = 24;
constexpr std::size_t kMostHangs = 3;  // in a run of those, since each costs its timeout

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

// The boards anew, by what these runs of them gave. Hangs go last, since they cost most.
KnownBoards sorted_by(const KnownBoards& old, const BoardRun& of_failed,
                      const BoardRun& of_passed) {
  KnownBoards known;
  std::vector<Board> hung;
  for (const auto& [run, boards] :
       {std::tie(of_failed, old.failed), std::tie(of_passed, old.passed)}) {
    for (std::size_t row = 0; row < boards.size(); ++row) {
      const BoardVerdict& did = run.rows[row];
      if (!did.verdict) continue;
      (did.verdict == Verdict::ac ? known.passed
       : exceeds_a_limit(did)     ? hung
                                  : known.failed)
          .push_back(boards[row]);
    }
  }
  known.failed.insert(known.failed.end(), hung.begin(), hung.end());
  return known;
}

}  // namespace

QuickCheck::QuickCheck(const KnownBoards& known, const TimeBudget& budget)
    : known_{sample_of(known.failed), sample_of(known.passed)}, budget_(budget) {}

bool QuickCheck::calibrate(const Runner& original) {
  // The first boards pay for loading the program, so they are not timed.
  const auto run = [&](const std::vector<Board>& boards) {
    return run_boards(original, budget_.for_hang(slowest_seconds_), boards, {SIZE_MAX, kMostHangs});
  };
  run(known_.passed.empty() ? known_.failed : known_.passed);
  const BoardRun of_passed = run(known_.passed);
  slowest_seconds_ = of_passed.slowest_seconds;
  const BoardRun of_failed = run(known_.failed);
  slowest_seconds_ = std::max(slowest_seconds_, of_failed.slowest_seconds);

  known_ = sorted_by(known_, of_failed, of_passed);
  for (const auto* boards : {&known_.failed, &known_.passed}) {
    for (const Board& board : first(*boards, kFirstBoards)) boards_.push_back(board);
  }
  return !of_failed.failures.empty();
}

bool QuickCheck::mends_first_board(const Runner& edited, bool is_likely) const {
  // A likely edit gets enough time that a busy machine cannot lose it.
  const double timeout = is_likely ? budget_.for_hang(slowest_seconds_)
                                   : TimeBudget::for_first_try_of_edit(slowest_seconds_);
  return !check_boards(edited, timeout, first(boards_, 1)).failed;
}

std::optional<Board> QuickCheck::first_failure(const Runner& edited) const {
  return check_boards(edited, budget_.for_hang(slowest_seconds_), boards_).failed;
}

std::optional<QuickCheck::Help> QuickCheck::help_of(const Runner& edited,
                                                    std::size_t most_broken) const {
  constexpr int kBreakingCosts = 3;  // mended boards, since a true fix breaks next to none
  const double timeout = budget_.for_hang(slowest_seconds_);
  const BoardRun kept = run_boards(edited, timeout, known_.passed, {most_broken + 1, kMostHangs});
  const std::size_t broken = known_.passed.size() - kept.passed();
  if (broken > most_broken) return std::nullopt;
  const BoardRun mended = run_boards(edited, timeout, known_.failed, {SIZE_MAX, SIZE_MAX});
  const int gain = static_cast<int>(mended.passed()) - kBreakingCosts * static_cast<int>(broken);
  if (gain <= 0) return std::nullopt;
  return Help{gain, sorted_by(known_, mended, kept)};
}

void QuickCheck::add(const Board& board) {
  boards_.insert(boards_.begin() + 1, board);
  if (boards_.size() > kMostBoards) boards_.pop_back();
}

}  // namespace puyo
