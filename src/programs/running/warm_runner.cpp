#include "programs/running/warm_runner.h"

#include <fmt/format.h>

#include <algorithm>
#include <atomic>
#include <charconv>
#include <csignal>

#include "programs/running/outcome.h"
#include "programs/running/pool.h"

namespace puyo {
namespace {

// For a hang that the runner cannot end by itself.
Child::Watcher ends_after_silence(double seconds) {
  return [seconds, boards = std::ptrdiff_t{0}, since = 0.0](const Run& run) mutable {
    const std::ptrdiff_t now = std::ranges::count(run.output, kEndOfBoard);
    if (std::exchange(boards, now) != now) since = run.seconds;
    return run.seconds - since <= seconds;
  };
}

// Small at first, since many a program fails at once.
std::size_t growing_batch(std::size_t turn, std::size_t /*total*/) {
  constexpr std::array<std::size_t, 5> kSizes{1, 4, 16, 64, kBoardsInRequest};
  return kSizes[std::min(turn, kSizes.size() - 1)];
}

}  // namespace

class WarmRunner::Processes {
 public:
  explicit Processes(Program program)
      : program_(std::move(program)), most_boards_(program_.boards_in_request) {
    // It does not measure memory as the judge would either, so it leaves a large program to a
    // fresh process.
    program_.limits.megabytes /= 2;
  }

  std::vector<Outcome> ask(std::span<const Board> boards, double timeout,
                           std::string_view setting) {
    boards = boards.first(std::min<std::size_t>(boards.size(), most_boards_));
    // What the runner itself may take. A JVM loads classes, and its compilers' time counts.
    constexpr double kOwnSeconds = 0.1;
    constexpr double kOwnSecondsIfSlow = 1.5;
    const double silence = timeout + (program_.starts_slowly ? kOwnSecondsIfSlow : kOwnSeconds);
    Limits limits = program_.limits;
    limits.seconds = silence * static_cast<double>(boards.size());
    limits.seconds_asleep = timeout + kOwnSeconds;
    bool has_left_files = false;
    const auto exchange = [&](ChildWithFolder& worker) {
      const auto lock = program_.machine_lock->shared();
      Run run = worker.child.run(warm_request(boards, timeout, setting), limits,
                                 ends_after_silence(silence));
      has_left_files = worker.folder.clear();
      return run;
    };
    Run run = pool_.lend(exchange, program_.warm.value_or(Policy{}));
    // Of files and memory we learn only now, and not which board they came from.
    if (boards.size() > 1 && (has_left_files || run.peak_kibibytes > limits.megabytes * 1024)) {
      most_boards_ = 1;
      return ask(boards, timeout, setting);
    }
    return warm_outcomes(std::move(run), boards.size(), program_.limits, program_.reading);
  }

 private:
  Program program_;
  std::atomic<std::size_t> most_boards_;
  Pool<ChildWithFolder> pool_;
};

WarmRunner::WarmRunner(Program program)
    : processes_(std::make_shared<Processes>(std::move(program))) {}

Runner WarmRunner::in_batches(std::string setting) const {
  return {[processes = processes_, setting = std::move(setting)](std::span<const Board> boards,
                                                                 double timeout) {
            return processes->ask(boards, timeout, setting);
          },
          growing_batch};
}

Runner WarmRunner::one_at_a_time() const {
  return {.ask = [processes = processes_](
                     std::span<const Board> boards,
                     double timeout) { return processes->ask(boards.first(1), timeout, ""); },
          .passes_to_recheck = 96,
          .failures_to_recheck = 200};
}

std::string warm_request(std::span<const Board> boards, double timeout, std::string_view setting) {
  std::string request = fmt::format("{:.0f} {}\n", timeout * 1e6, boards.size());
  request.reserve(request.size() + boards.size() * (kCells + kRows) + setting.size());
  for (const Board& board : boards) {
    for (int row = 0; row < kRows; ++row) request.append(board.row(row)).push_back('\n');
  }
  return request.append(setting);
}

std::vector<Outcome> warm_outcomes(Run run, std::size_t count, const Limits& limits,
                                   const Reading& reading) {
  std::vector<Outcome> outcomes;
  outcomes.reserve(count);
  std::string_view rest = run.output;
  while (outcomes.size() + 1 < count) {
    const std::size_t mark = rest.find(kEndOfBoard);
    if (mark == rest.npos) break;
    std::uint64_t microseconds = 0;
    const auto [end, error] = std::from_chars(rest.begin() + mark + 1, rest.end(), microseconds);
    if (error != std::errc{} || end == rest.end() || *end != '\n') break;
    Run one;
    one.output = rest.substr(0, mark);
    one.seconds = static_cast<double>(microseconds) * 1e-6;
    outcomes.push_back(outcome_of(one, limits, reading));
    run.seconds = std::max(run.seconds - one.seconds, 0.0);
    rest = {end + 1, rest.end()};
  }
  run.output.erase(0, run.output.size() - rest.size());
  if (run.end == Run::End::stopped || (run.end == Run::End::signalled && run.code == SIGPROF))
    run.end = Run::End::time;
  outcomes.push_back(outcome_of(run, limits, reading));
  return outcomes;
}

}  // namespace puyo
