#include "judge/trial/sweep.h"

#include <algorithm>
#include <array>
#include <map>
#include <mutex>

#include "batch/jobs.h"
#include "search/shrink/failure.h"

namespace puyo {
namespace {

bool is_enough(Extent extent, const Counterexample& failure, std::size_t failures) {
  constexpr std::size_t kMostFailures = 200;
  return extent == Extent::first_failure ||
         (extent == Extent::enough &&
          (failure.outcome.exceeds_a_limit() || failures >= kMostFailures));
}

class Sweeper {
 public:
  Sweeper(const Candidate& candidate, bool in_batches, std::span<const Board> boards,
          const SweepPlan& plan)
      : candidate_(candidate), in_batches_(in_batches), boards_(boards), plan_(plan) {
    sweep_.results.resize(boards.size(), BoardResult::untried);
  }

  Sweep run() {
    constexpr std::size_t kWorthARunner = 8;
    // The first batch goes alone, so that a program that always hangs does so only once.
    ask(take(0));
    parallel_for_each(current_jobs(), [&](std::size_t worker) {
      for (auto batch = take(worker == 0 ? 0 : kWorthARunner); !batch.empty(); batch = take(0))
        ask(batch);
    });
    // What other threads did beyond the board that ended the sweep is forgotten.
    for (auto& [index, failure] : failures_) {
      if (sweep_.failures.empty()) sweep_.first_failing_batch = failure.second;
      sweep_.failures.push_back(std::move(failure.first));
      if (!is_enough(plan_.extent, sweep_.failures.back(), sweep_.failures.size())) continue;
      std::fill(sweep_.results.begin() + index + 1, sweep_.results.end(), BoardResult::untried);
      break;
    }
    return std::move(sweep_);
  }

 private:
  // Batches are taken in order, so when one ends the sweep, all before it will be finished.
  std::span<const Board> take(std::size_t only_if_more_than) {
    // A short list may be a saved batch, and is kept whole. Others are cut around common vector
    // widths.
    constexpr std::size_t kKeptWhole = 300;
    constexpr std::array<std::size_t, 12> kSizes{1, 2, 3, 7, 8, 9, 16, 17, 33, 64, 65, 257};
    const std::scoped_lock lock(mutex_);
    const std::span<const Board> rest = boards_.subspan(taken_);
    if (has_enough_ || rest.size() <= only_if_more_than) return {};
    std::size_t size = 1;
    if (in_batches_)
      size = boards_.size() <= kKeptWhole ? boards_.size() : kSizes[turn_++ % kSizes.size()];
    size = std::min(size, rest.size());
    taken_ += size;
    return rest.first(size);
  }

  void ask(std::span<const Board> batch) {
    if (batch.empty()) return;
    const std::vector<Outcome> outcomes = candidate_(batch);
    plan_.on_boards(batch.size());
    for (std::size_t at = 0; at < batch.size(); ++at) {
      const auto index = static_cast<std::size_t>(&batch[at] - boards_.data());
      const std::optional<Counterexample> failure = judge_outcome(batch[at], outcomes.at(at));
      const std::scoped_lock lock(mutex_);
      sweep_.results[index] = failure ? BoardResult::failed : BoardResult::passed;
      if (failure) {
        failures_.try_emplace(index, *failure, batch);
        has_enough_ = has_enough_ || is_enough(plan_.extent, *failure, failures_.size());
      } else if (outcomes[at].seconds > sweep_.slowest_pass_seconds) {
        sweep_.slowest_pass_seconds = outcomes[at].seconds;
        sweep_.slowest_pass = index;
      }
    }
  }

  const Candidate& candidate_;
  bool in_batches_;
  std::span<const Board> boards_;
  const SweepPlan& plan_;
  std::mutex mutex_;
  std::size_t taken_ = 0;
  std::size_t turn_ = 0;
  bool has_enough_ = false;
  std::map<std::size_t, std::pair<Counterexample, std::span<const Board>>> failures_;
  Sweep sweep_;
};

}  // namespace

Sweep sweep(const Candidate& candidate, bool in_batches, std::span<const Board> boards,
            const SweepPlan& plan) {
  return Sweeper(candidate, in_batches, boards, plan).run();
}

}  // namespace puyo
