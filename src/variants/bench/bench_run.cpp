// A round is one pass over the boards, and gives one sample of each ratio. Within it the solvers
// take turns at each batch, in a random order, so that a slow moment of the machine hits them
// alike. A variant gets a new process for each round, since its speed depends on where its memory
// lies.
#include "variants/bench/bench_run.h"

#include <sched.h>

#include <algorithm>
#include <chrono>
#include <numeric>

#include "base/os/interrupt.h"
#include "base/os/thread_time.h"
#include "base/text/utf8.h"
#include "engine/solvers/bfs.h"
#include "programs/running/variant.h"
#include "search/generate/random.h"
#include "variants/bench/interval.h"

namespace puyo {
namespace {

constexpr double kNanosecond = 1e-9;

// Keeps this thread, and the processes that it starts, on one core: cores differ in speed.
class OneCore {
 public:
  OneCore() {
    ::sched_getaffinity(0, sizeof before_, &before_);
    cpu_set_t one{};
    CPU_SET(std::max(::sched_getcpu(), 0), &one);
    ::sched_setaffinity(0, sizeof one, &one);
  }
  OneCore(const OneCore&) = delete;
  OneCore& operator=(const OneCore&) = delete;
  ~OneCore() { ::sched_setaffinity(0, sizeof before_, &before_); }

 private:
  cpu_set_t before_{};
};

struct Batch {
  std::vector<Board> boards;
  std::vector<std::uint8_t> chains;
};

// Of about equal size. A few boards are repeated, so that a batch takes far longer than a clock.
std::vector<Batch> batches_of(std::span<const Board> boards) {
  constexpr std::size_t kFewestBoards = KeptVariant::kMostBoards / 2;
  const std::size_t total = boards.size() * ((kFewestBoards - 1) / boards.size() + 1);
  std::vector<Batch> batches((total - 1) / KeptVariant::kMostBoards + 1);
  for (std::size_t index = 0; index < total; ++index) {
    Batch& batch = batches[index * batches.size() / total];
    batch.boards.push_back(boards[index % boards.size()]);
    batch.chains.push_back(static_cast<std::uint8_t>(bfs::chains(batch.boards.back())));
  }
  return batches;
}

// Gives the seconds from letters to counts, if those are right.
using Timer = std::function<std::optional<double>(const Batch&)>;

Timer timer_for(const Solver& solver) {
  return [&solver](const Batch& batch) {
    std::vector<std::uint8_t> chains(batch.boards.size());
    std::vector<Ending> endings(solver.count_letters ? 0 : chains.size());
    const double start = thread_seconds();
    solver.count_letters ? solver.count_letters(batch.boards, chains)
                         : solver.play(batch.boards, endings);
    const double seconds = thread_seconds() - start;
    std::ranges::transform(endings, chains.begin(), &Ending::chains);
    return chains == batch.chains ? std::optional(seconds) : std::nullopt;
  };
}

Timer timer_for(Program program) {
  constexpr double kLimitsForABatch = 60;  // its boards were graded, so this only ends a hang
  program.limits.seconds *= kLimitsForABatch;
  return [kept = std::make_shared<KeptVariant>(program, KeptVariant::Calls::chains)](
             const Batch& batch) {
    const auto answers = kept->ask(batch.boards);
    return answers && answers->chains == batch.chains ? std::optional(answers->seconds)
                                                      : std::nullopt;
  };
}

class Rounds {
 public:
  Rounds(const std::vector<TimedSolver>& solvers, std::span<const Board> boards)
      : solvers_(solvers), batches_(batches_of(boards)), seconds_(solvers.size()) {}

  std::size_t count() const { return seconds_[0].size(); }

  // Gives the solver that went wrong, if one did.
  const TimedSolver* run_one() {
    std::vector<Timer> timers;
    timers.reserve(solvers_.size());
    for (const TimedSolver& solver : solvers_)
      timers.push_back(std::visit([](const auto& code) { return timer_for(code); }, solver.code));
    for (std::vector<double>& own : seconds_) own.push_back(0);
    std::vector<std::size_t> order(solvers_.size());
    std::iota(order.begin(), order.end(), 0);
    // The first turn is not counted: it pays for page faults, and for tables that are made once.
    for (std::size_t turn = 0; turn <= batches_.size(); ++turn) {
      if (was_interrupted()) throw Interrupted();
      random_.shuffle(order);
      for (const std::size_t who : order) {
        const std::optional<double> taken = timers[who](batches_[turn % batches_.size()]);
        if (!taken) return &solvers_[who];
        if (turn > 0) seconds_[who].back() += std::max(*taken, kNanosecond);  // it is divided by
      }
    }
    return nullptr;
  }

  BenchResult::Row row(std::size_t who) const {
    // Rounds cannot even out where a build's own pages lie, and that moves its time by up to this.
    constexpr double kPlacement = 1.01;
    std::vector<double> ratios(count());
    std::ranges::transform(seconds_[who], seconds_[0], ratios.begin(), std::divides{});
    Interval ratio = median_interval(ratios);
    if (who > 0) ratio = {ratio.low / kPlacement, ratio.median, ratio.high * kPlacement};
    std::size_t boards = 0;
    for (const Batch& batch : batches_) boards += batch.boards.size();
    return {solvers_[who].name,
            median_interval(seconds_[who]).median / kNanosecond / static_cast<double>(boards),
            ratio};
  }

 private:
  const std::vector<TimedSolver>& solvers_;
  std::vector<Batch> batches_;
  std::vector<std::vector<double>> seconds_;  // by solver and round
  Random random_{1};
};

}  // namespace

void run_bench(const std::vector<TimedSolver>& solvers, std::span<const Board> boards,
               double seconds, const std::function<void(double share)>& progress,
               BenchResult& result) {
  constexpr std::size_t kFewestRounds = 2 * kFewestForAnInterval;
  Rounds rounds(solvers, boards);
  const OneCore pinned;
  const auto start = std::chrono::steady_clock::now();
  for (double share = 0; share < 1;) {
    progress(share);
    if (const TimedSolver* wrong = rounds.run_one()) {
      result.checked.notes.push_back(
          {"erratic", valid_utf8(wrong->name) + " gave a wrong answer, crashed or exceeded a limit "
                                                "when one process was given batch after batch"});
      return;
    }
    share = std::min(
        (std::chrono::steady_clock::now() - start) / std::chrono::duration<double>(seconds),
        static_cast<double>(rounds.count()) / kFewestRounds);
  }
  result.rounds = rounds.count();
  for (std::size_t who = 0; who < solvers.size(); ++who) result.rows.push_back(rounds.row(who));
}

}  // namespace puyo
