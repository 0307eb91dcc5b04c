#include "judge/trial/sweep.h"

#include <algorithm>
#include <array>
#include <atomic>
#include <map>
#include <mutex>

#include "base/jobs/jobs.h"
#include "search/shrink/failure.h"

namespace puyo {
namespace {

// A screen has its own limits, so a failure may be of another kind there. Another answer is not.
bool bears_out(const std::optional<Counterexample>& truth, const Counterexample& screened) {
  const auto is_answer = [](const Counterexample& one) {
    return one.outcome.kind == Outcome::Kind::answer;
  };
  return truth && (!is_answer(screened) ||
                   (is_answer(*truth) && truth->outcome.answer == screened.outcome.answer));
}

class Sweeper {
 public:
  Sweeper(const Entrant& entrant, std::span<const Board> boards, const SweepPlan& plan)
      : entrant_(entrant),
        candidate_(entrant.fastest(plan.timeout)),
        boards_(boards),
        plan_(plan),
        end_(boards.size()) {
    sweep_.results.resize(boards.size(), BoardResult::untried);
  }

  Sweep run() {
    const std::size_t worth_a_runner = entrant_.screen ? 500 : 8;
    // The first batch goes alone, so that a program that always hangs does so only once.
    ask(take(0));
    parallel_for_each(current_jobs(), [&](std::size_t worker) {
      for (auto batch = take(worker == 0 ? 0 : worth_a_runner); !batch.empty(); batch = take(0))
        ask(batch);
    });
    // What other threads did beyond the board that ended the sweep is forgotten.
    std::ranges::fill(std::span(sweep_.results).subspan(end_), BoardResult::untried);
    for (auto& [index, failure] : failures_) {
      if (index >= end_) break;
      if (sweep_.failures.empty()) sweep_.first_failing_batch = failure.second;
      sweep_.failures.push_back(std::move(failure.first));
    }
    return std::move(sweep_);
  }

 private:
  std::size_t next_size() {
    // A short list may be a saved batch, and is kept whole. Others are cut around common vector
    // widths.
    constexpr std::size_t kKeptWhole = 300;
    constexpr std::array<std::size_t, 12> kSizes{1, 2, 3, 7, 8, 9, 16, 17, 33, 64, 65, 257};
    constexpr std::size_t kScreenedAtOnce = 256;
    if (entrant_.screen) return std::min(4 * taken_ + 1, kScreenedAtOnce);
    if (!entrant_.takes_batches) return 1;
    return boards_.size() <= kKeptWhole ? boards_.size() : kSizes[turn_++ % kSizes.size()];
  }

  // Batches are taken in order, so when one ends the sweep, all before it will be finished.
  std::span<const Board> take(std::size_t only_if_more_than) {
    const std::scoped_lock lock(mutex_);
    if (end_ <= taken_ + only_if_more_than) return {};
    const std::size_t size = std::min(next_size(), boards_.size() - taken_);
    taken_ += size;
    return boards_.subspan(taken_ - size, size);
  }

  void ask(std::span<const Board> batch) {
    if (batch.empty()) return;
    auto index = static_cast<std::size_t>(batch.data() - boards_.data());
    for (const std::size_t last = index + batch.size();
         index < std::min<std::size_t>(last, end_);) {
      const std::span<const Board> rest = boards_.subspan(index, last - index);
      const std::vector<Outcome> outcomes =
          entrant_.screen ? entrant_.screen(rest, entrant_.screen_timeout()) : candidate_(rest);
      plan_.on_boards(outcomes.size());
      for (const Outcome& outcome : outcomes) {
        if (index < end_) judge(index, outcome, batch);
        ++index;
      }
    }
  }

  void judge(std::size_t index, const Outcome& outcome, std::span<const Board> batch) {
    std::optional<Counterexample> failure = judge_outcome(boards_[index], outcome);
    bool differs = false;
    // A screen that has held through a trial is believed on most wrong answers.
    const bool is_believed = plan_.extent == Extent::first_limit && index % 16 != 0 &&
                             outcome.kind == Outcome::Kind::answer;
    if (failure && entrant_.screen && !is_believed) {
      auto truth = first_failure(candidate_, boards_.subspan(index, 1));
      differs = !bears_out(truth, *failure);
      failure = std::move(truth);
    }
    const std::scoped_lock lock(mutex_);
    sweep_.results[index] = failure ? BoardResult::failed : BoardResult::passed;
    if (differs) {
      sweep_.disputed = boards_[index];
      end_ = 0;
    } else if (failure) {
      add_failure(index, *failure, batch);
    } else if (outcome.seconds > sweep_.slowest_pass_seconds) {
      sweep_.slowest_pass_seconds = outcome.seconds;
      sweep_.slowest_pass = index;
    }
  }

  void add_failure(std::size_t index, const Counterexample& failure, std::span<const Board> batch) {
    constexpr std::size_t kMostFailures = 200;
    failures_.try_emplace(index, failure, batch);
    if (plan_.extent == Extent::first_failure || failure.outcome.exceeds_a_limit()) end_with(index);
    if (plan_.extent != Extent::first_limit && failures_.size() >= kMostFailures)
      end_with(std::next(failures_.begin(), kMostFailures - 1)->first);
  }

  void end_with(std::size_t index) { end_ = std::min<std::size_t>(end_, index + 1); }

  const Entrant& entrant_;
  Candidate candidate_;
  std::span<const Board> boards_;
  const SweepPlan& plan_;
  std::mutex mutex_;
  std::size_t taken_ = 0;
  std::size_t turn_ = 0;
  std::atomic<std::size_t> end_;  // of the boards that still matter
  std::map<std::size_t, std::pair<Counterexample, std::span<const Board>>> failures_;
  Sweep sweep_;
};

}  // namespace

Sweep sweep(const Entrant& entrant, std::span<const Board> boards, const SweepPlan& plan) {
  return Sweeper(entrant, boards, plan).run();
}

}  // namespace puyo
