#include "judge/trial/board_run.h"

#include <algorithm>
#include <atomic>
#include <mutex>
#include <set>

#include "base/jobs/jobs.h"
#include "base/text/ascii.h"
#include "base/text/utf8.h"
#include "programs/running/outcome.h"
#include "search/shrink/failure.h"

namespace puyo {
namespace {

class BoardLoop {
 public:
  BoardLoop(const Runner& runner, double timeout, std::span<const Board> boards,
            const StopRule& rule)
      : runner_(runner), timeout_(timeout), boards_(boards), rule_(rule), end_(boards.size()) {
    run_.rows.resize(boards.size());
    seconds_.resize(boards.size());
  }

  BoardRun run() {
    // The first batch goes alone, so that a program that always hangs does so only once.
    ask(take());
    if (taken_ < end_) {
      // Another worker costs another process, which less than two full batches do not repay.
      const bool is_long = end_ - taken_ >= 2 * runner_.batch_size(SIZE_MAX, boards_.size());
      parallel_for_each(is_long ? current_jobs() : 1, [&](std::size_t /*worker*/) {
        for (auto batch = take(); !batch.empty(); batch = take()) ask(batch);
      });
    }
    // What other workers did beyond the board that ended the run is forgotten.
    std::ranges::fill(std::span(run_.rows).subspan(end_), BoardVerdict{});
    run_.failures.erase(run_.failures.lower_bound(end_), run_.failures.end());
    for (const double seconds : std::span(seconds_).first(end_))
      run_.slowest_seconds = std::max(run_.slowest_seconds, seconds);
    return std::move(run_);
  }

 private:
  // Batches are taken in order, so when one ends the run, all before it will be finished.
  std::span<const Board> take() {
    const std::scoped_lock lock(mutex_);
    if (taken_ >= end_ || is_called_off_) return {};
    const std::size_t size =
        std::min(runner_.batch_size(turn_++, boards_.size()), boards_.size() - taken_);
    taken_ += size;
    return boards_.subspan(taken_ - size, size);
  }

  void ask(std::span<const Board> batch) {
    auto index = static_cast<std::size_t>(batch.empty() ? 0 : batch.data() - boards_.data());
    const std::size_t last = index + batch.size();
    while (index < std::min<std::size_t>(last, end_) && !is_called_off_) {
      const std::vector<Outcome> outcomes =
          runner_.ask(boards_.subspan(index, last - index), timeout_);
      for (const Outcome& outcome : outcomes) {
        if (index < end_) record(index, outcome, batch);
        ++index;
      }
      if (!rule_.goes_on(outcomes.size())) is_called_off_ = true;
    }
  }

  void record(std::size_t index, const Outcome& outcome, std::span<const Board> batch) {
    std::optional<Counterexample> failure = judge_outcome(boards_[index], outcome);
    run_.rows[index] = row_of(failure);
    const std::scoped_lock lock(mutex_);
    if (outcome.exceeds_a_limit()) {
      count(index, over_a_limit_, rule_.limits_exceeded);
    } else {
      seconds_[index] = outcome.seconds;
    }
    if (!failure) return;
    count(index, failed_, rule_.failures);
    run_.failures.emplace(index, std::move(*failure));
    if (run_.failures.begin()->first == index) run_.first_failing_batch = batch;
    if (run_.failures.size() > kEnoughFailures) run_.failures.erase(std::prev(run_.failures.end()));
  }

  // Keeps the `most` earliest, and ends the run with the last of them.
  void count(std::size_t index, std::set<std::size_t>& earliest, std::size_t most) {
    if (most > boards_.size()) return;
    earliest.insert(index);
    if (earliest.size() > most) earliest.erase(std::prev(earliest.end()));
    if (earliest.size() == most) end_ = std::min<std::size_t>(end_, *earliest.rbegin() + 1);
  }

  const Runner& runner_;
  double timeout_;
  std::span<const Board> boards_;
  const StopRule& rule_;
  std::mutex mutex_;
  std::size_t taken_ = 0;
  std::size_t turn_ = 0;
  std::atomic<std::size_t> end_;  // of the boards that still matter
  std::atomic<bool> is_called_off_ = false;
  std::set<std::size_t> failed_, over_a_limit_;
  std::vector<double> seconds_;  // by row
  BoardRun run_;
};

}  // namespace

std::size_t BoardRun::tried() const {
  return std::ranges::count_if(rows,
                               [](const BoardVerdict& row) { return row.verdict.has_value(); });
}

std::size_t BoardRun::passed() const {
  return std::ranges::count(rows, Verdict::ac, &BoardVerdict::verdict);
}

BoardRun run_boards(const Runner& runner, double timeout, std::span<const Board> boards,
                    const StopRule& rule) {
  return BoardLoop(runner, timeout, boards, rule).run();
}

BoardVerdict row_of(const std::optional<Counterexample>& failure) {
  constexpr std::size_t kLongestOutput = 100;
  if (!failure) return {Verdict::ac};
  const Outcome& outcome = failure->outcome;
  // How far it got depends on the machine.
  if (outcome.exceeds_a_limit()) return {verdict_for(*failure)};
  return {verdict_for(*failure), outcome.kind == Outcome::Kind::answer
                                     ? std::to_string(outcome.answer)
                                     : shortened(trimmed(outcome.output), kLongestOutput)};
}

// Output that is no answer may hold a time or an address, and is wrong whatever it holds.
bool is_same(const BoardVerdict& one, const BoardVerdict& other) {
  const auto is_answer = [](const BoardVerdict& row) {
    return row.verdict == Verdict::wa && read_answer(row.output, AnswerPlace::alone);
  };
  return one.verdict == other.verdict &&
         (one.output == other.output || (!is_answer(one) && !is_answer(other)));
}

bool exceeds_a_limit(const BoardVerdict& row) {
  return row.verdict == Verdict::tle || row.verdict == Verdict::mle || row.verdict == Verdict::ole;
}

std::optional<std::size_t> smallest_failure(std::vector<std::size_t> among,
                                            std::span<const BoardVerdict> rows,
                                            std::span<const Board> boards) {
  std::erase_if(among, [&](std::size_t row) {
    return rows[row].verdict.value_or(Verdict::ac) == Verdict::ac;
  });
  if (among.empty()) return std::nullopt;
  return std::ranges::min(among, {}, [&](std::size_t row) {
    return std::pair(exceeds_a_limit(rows[row]), count_puyos(boards[row]));
  });
}

std::vector<Board> boards_at(std::span<const std::size_t> rows, std::span<const Board> boards) {
  std::vector<Board> chosen;
  chosen.reserve(rows.size());
  for (const std::size_t row : rows) chosen.push_back(boards[row]);
  return chosen;
}

}  // namespace puyo
