#include "diagnosis/repair/quick_check.h"

#include <algorithm>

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

QuickCheck::QuickCheck(KnownBoards known)
    : known_{sample_of(known.failed), sample_of(known.passed)} {
  for (const auto* boards : {&known.failed, &known_.passed}) {
    for (const Board& board : first(*boards, kFew)) boards_.push_back(board);
  }
}

bool QuickCheck::calibrate(const Batches& original) {
  constexpr double kGenerous = 0.5;
  const std::vector<Outcome> outcomes = original.ask_all(known_.passed, kGenerous);
  std::vector<double> seconds;
  for (std::size_t index = 0; index < outcomes.size(); ++index) {
    if (is_right(outcomes[index], known_.passed[index])) seconds.push_back(outcomes[index].seconds);
  }
  std::sort(seconds.begin(), seconds.end());
  usual_seconds_ = seconds.empty() ? 0 : seconds[seconds.size() / 2];
  return 2 * seconds.size() >= outcomes.size() && first_failure(original, "");
}

double QuickCheck::timeout() const { return std::max(0.05, 100 * usual_seconds_); }

bool QuickCheck::mends_first_board(const Batches& batches, std::string_view setting) const {
  // Most hangs end here, and the board is small.
  const double brief = std::max(0.004, 8 * usual_seconds_);
  return is_right(batches.ask_some(first(boards_, 1), brief, setting)[0], boards_[0]);
}

std::optional<Board> QuickCheck::first_failure(const Batches& batches,
                                               std::string_view setting) const {
  for (std::size_t done = 0; done < boards_.size();) {
    const std::span<const Board> next = first(boards_, 3 * done + 3).subspan(done);
    for (const Outcome& outcome : batches.ask_some(next, timeout(), setting)) {
      if (!is_right(outcome, boards_[done])) return boards_[done];
      ++done;
    }
  }
  return std::nullopt;
}

std::optional<QuickCheck::Help> QuickCheck::help_of(const Batches& batches,
                                                    std::string_view setting) const {
  constexpr int kBreakingCosts = 3;
  constexpr std::size_t kMostBroken = 2;
  Help help{0, {}};
  for (const auto* boards : {&known_.passed, &known_.failed}) {
    const bool had_passed = boards == &known_.passed;
    for (std::span<const Board> left = *boards; !left.empty();) {
      for (const Outcome& outcome :
           batches.ask_some(left.first(std::min(kFew, left.size())), timeout() / 4, setting)) {
        const bool has_passed = is_right(outcome, left.front());
        if (has_passed != had_passed) help.gain += has_passed ? 1 : -kBreakingCosts;
        (has_passed ? help.known.passed : help.known.failed).push_back(left.front());
        left = left.subspan(1);
      }
      if (had_passed && help.known.failed.size() > kMostBroken) return std::nullopt;
    }
  }
  return help.gain > 0 ? std::optional(help) : std::nullopt;
}

void QuickCheck::add(const Board& board) {
  boards_.insert(boards_.begin() + 1, board);
  if (boards_.size() > kMostBoards) boards_.pop_back();
}

}  // namespace puyo
