#include "judge/trial/trial.h"

#include <algorithm>
#include <atomic>
#include <map>
#include <set>

#include "batch/jobs.h"
#include "judge/running/variant.h"
#include "judge/trial/confirmation.h"
#include "search/shrink/failure.h"

namespace puyo {
namespace {

constexpr std::size_t kMostFailures = 200;

class Pass {
 public:
  Pass(Builder& builder, const Program& program, std::span<const Board> boards,
       Temperature temperature)
      : builder_(builder),
        program_(program),
        boards_(boards),
        temperature_(temperature),
        first_runner_(builder, program, temperature) {}

  // Nothing if the warm runner was caught out.
  std::optional<Trial> run(const std::function<void()>& on_board) {
    // The first board goes alone, so that a program that always hangs does so only once.
    take_boards(first_runner_, 1, on_board);
    parallel_for_each(current_jobs(), [&](std::size_t worker) {
      if (worker == 0) {
        take_boards(first_runner_, boards_.size(), on_board);
      } else if (!stopped_ && next_ + kWorthARunner < boards_.size()) {
        Runner runner(builder_, program_, temperature_);
        take_boards(runner, boards_.size(), on_board);
      }
    });
    Trial trial = tally();
    if (temperature_ == Temperature::warm && !passes_hold_fresh(trial)) return std::nullopt;
    if (trial.evidence.failed.empty()) return trial;

    const double quick = quick_limit(program_, slowest_.first);
    if (trial.evidence.failed[0].kind == FailureKind::time_limit && trial.passed > 0)
      look_further(trial, quick);
    const Confirmation confirmed =
        shrink_and_confirm(builder_, program_, first_runner_, trial.evidence.failed, quick);
    if (!confirmed.holds && temperature_ == Temperature::warm) return std::nullopt;
    trial.counterexample = confirmed.counterexample;
    trial.is_erratic = !confirmed.holds;
    const auto is_same = [&](const Counterexample& seen) {
      return seen.board == confirmed.counterexample.board;
    };
    if (std::none_of(trial.evidence.failed.begin(), trial.evidence.failed.end(), is_same)) {
      trial.evidence.failed.push_back(confirmed.counterexample);
    }
    return trial;
  }

 private:
  static constexpr std::size_t kWorthARunner = 8;

  // Boards are taken in order, so when one stops the pass, all before it will be finished.
  void take_boards(Runner& runner, std::size_t most, const std::function<void()>& on_board) {
    for (; most > 0 && !stopped_; --most) {
      const std::size_t index = next_++;
      if (index >= boards_.size()) return;
      const Outcome outcome = runner.ask(boards_[index]);
      const std::optional<Counterexample> failure = judge_outcome(boards_[index], outcome);
      on_board();
      const std::scoped_lock lock(mutex_);
      if (!failure) {
        slowest_ = std::max(slowest_, {outcome.seconds, index});
        continue;
      }
      failures_.emplace(index, *failure);
      if (exceeds_a_limit(failure->kind) || failures_.size() >= kMostFailures) stopped_ = true;
    }
  }

  Trial tally() const {
    Trial trial;
    for (std::size_t index = 0; index < boards_.size(); ++index) {
      const auto failure = failures_.find(index);
      if (!trial.add(boards_[index],
                     failure == failures_.end() ? std::nullopt : std::optional(failure->second)))
        break;
    }
    return trial;
  }

  bool passes_hold_fresh(const Trial& trial) {
    const std::vector<Board>& passed = trial.evidence.passed;
    if (passed.empty()) return true;
    // A JVM takes as long to start as a hundred warm boards do; a native program, as three.
    const std::size_t spread =
        program_.warm && program_.warm->role == Policy::Role::program ? 3 : 7;
    std::set<Board> chosen;
    for (std::size_t k = 0; k < spread; ++k)
      chosen.insert(passed[k * (passed.size() - 1) / (spread - 1)]);
    if (slowest_.first > program_.limits.seconds / 10 && slowest_.second < trial.tried) {
      chosen.insert(boards_[slowest_.second]);
    }
    const std::vector<Board> sample(chosen.begin(), chosen.end());
    std::atomic<bool> hold = true;
    std::atomic<std::size_t> next = 0;
    parallel_for_each(current_jobs(), [&](std::size_t /*worker*/) {
      Runner fresh(builder_, program_, Temperature::fresh);
      for (std::size_t index = 0; hold && (index = next++) < sample.size();) {
        if (judge_outcome(sample[index], fresh.ask(sample[index]))) hold = false;
      }
    });
    return hold;
  }

  // One hang says too little for a diagnosis, so more boards are tried, with little patience.
  void look_further(Trial& trial, double seconds) {
    constexpr std::size_t kMostBoards = 300;
    constexpr std::size_t kMostHangs = 32;
    const auto affordable = static_cast<std::size_t>(2 * program_.limits.seconds / seconds);
    const std::size_t most_hangs = std::min(kMostHangs, affordable);
    std::size_t hangs = 0;
    for (std::size_t index = trial.tried;
         index < std::min(boards_.size(), kMostBoards) && hangs < most_hangs; ++index) {
      if (const auto failure =
              judge_outcome(boards_[index], first_runner_.ask_within(boards_[index], seconds))) {
        trial.evidence.failed.push_back(*failure);
        hangs += exceeds_a_limit(failure->kind) ? 1 : 0;
      } else {
        trial.evidence.passed.push_back(boards_[index]);
      }
    }
  }

  Builder& builder_;
  const Program& program_;
  std::span<const Board> boards_;
  Temperature temperature_;
  Runner first_runner_;
  std::atomic<std::size_t> next_ = 0;
  std::atomic<bool> stopped_ = false;
  std::mutex mutex_;
  std::map<std::size_t, Counterexample> failures_;
  std::pair<double, std::size_t> slowest_;  // of the passes: seconds and index
};

}  // namespace

bool Trial::add(const Board& board, const std::optional<Counterexample>& failure) {
  ++tried;
  if (!failure) {
    ++passed;
    evidence.passed.push_back(board);
    return true;
  }
  evidence.failed.push_back(*failure);
  return !exceeds_a_limit(failure->kind) && evidence.failed.size() < kMostFailures;
}

Trial run_trial(Builder& builder, const Program& program, std::span<const Board> boards,
                const std::function<void()>& on_board) {
  if (program.warm) {
    if (auto trial = Pass(builder, program, boards, Temperature::warm).run(on_board)) return *trial;
  }
  const auto pass_fresh = [&] {
    if (program.is_variant) return run_variant_trial(program, boards);
    return Pass(builder, program, boards, Temperature::fresh).run(on_board).value_or(Trial{});
  };
  Trial trial = pass_fresh();
  // A timeout or a kill that does not repeat was the machine's doing.
  const auto& failed = trial.evidence.failed;
  if (trial.is_erratic &&
      (failed[0].kind == FailureKind::time_limit || failed[0].outcome.cause == "SIGKILL"))
    trial = pass_fresh();
  trial.warm_runner_differed = program.warm.has_value();
  return trial;
}

}  // namespace puyo
