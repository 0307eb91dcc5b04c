#include "judge/sandbox/watchdog.h"

#include <algorithm>

#include "judge/sandbox/process_tree.h"

namespace puyo {

Watchdog::Watchdog(pid_t launcher, const Limits& limits, bool has_past)
    : launcher_(launcher),
      limits_(limits),
      seconds_before_(has_past ? std::nullopt : std::optional(0.0)) {}

std::optional<Run::End> Watchdog::look(Run& run) {
  constexpr double kTick = kTickMilliseconds * 1e-3;
  constexpr int kMostThreads = 1000;
  const Clock::time_point now = Clock::now();
  const double passed = std::chrono::duration<double>(now - last_look_).count();
  if (passed < kTick) return std::nullopt;
  last_look_ = now;

  const TreeUsage usage = measure_descendants(launcher_);
  if (!seconds_before_) seconds_before_ = usage.seconds;
  run.seconds = usage.seconds - *seconds_before_;
  run.peak_kibibytes = std::max(run.peak_kibibytes, usage.resident_kibibytes);
  // If we were kept from looking, the child may have been waiting for us.
  const double seen = std::min(passed, 2 * kTick);
  watched_ += seen;
  if (!usage.is_busy && usage.has_sleeper) asleep_ += seen;

  if (usage.resident_kibibytes > limits_.megabytes * 1024) return Run::End::memory;
  if (usage.threads > kMostThreads) return Run::End::threads;
  const double backstop = 60 + 50 * limits_.seconds;
  if (run.seconds > limits_.seconds || asleep_ > limits_.seconds_asleep.value_or(limits_.seconds) ||
      watched_ > backstop)
    return Run::End::time;
  return std::nullopt;
}

}  // namespace puyo
