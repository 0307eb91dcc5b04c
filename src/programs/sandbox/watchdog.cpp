#include "programs/sandbox/watchdog.h"

#include <algorithm>
#include <filesystem>

#include "programs/sandbox/process_tree.h"

namespace puyo {
namespace {

// Even an empty file takes room.
bool holds_more_than(const std::string& folder, std::uintmax_t bytes) {
  constexpr std::uintmax_t kBlock = 4096;
  std::uintmax_t held = 0;
  std::error_code error;
  for (std::filesystem::recursive_directory_iterator entry(folder, error), end;
       !error && entry != end && held <= bytes; entry.increment(error)) {
    std::error_code gone;
    const std::uintmax_t size = entry->is_symlink(gone) ? 0 : entry->file_size(gone);
    held += std::max(gone ? 0 : size, kBlock);
  }
  return held > bytes;
}

}  // namespace

Watchdog::Watchdog(pid_t launcher, const Policy& policy, const Limits& limits)
    : launcher_(launcher),
      policy_(policy),
      limits_(limits),
      seconds_before_(policy.serves ? std::nullopt : std::optional(0.0)) {}

std::optional<Run::End> Watchdog::look(Run& run) {
  constexpr double kTick = kTickMilliseconds * 1e-3;
  constexpr int kMostThreads = 1000;      // each takes one of the machine's process ids
  constexpr int kPauseOverWeighing = 30;  // a folder of many files is slow to weigh
  // By the clock, for a child that neither gets time nor sleeps. Less would fail programs on a
  // loaded machine; more would wait longer for one that is stuck on a disk.
  constexpr double kBackstopSeconds = 60;
  constexpr double kBackstopOverLimit = 50;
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
  if (now >= next_weighing_ && policy_.folder != "/") {
    if (holds_more_than(policy_.folder, static_cast<std::uintmax_t>(limits_.file_megabytes) << 20))
      return Run::End::files;
    next_weighing_ = now + kPauseOverWeighing * (Clock::now() - now);
  }
  const double backstop = kBackstopSeconds + kBackstopOverLimit * limits_.seconds;
  if (run.seconds > limits_.seconds || asleep_ > limits_.seconds_asleep.value_or(limits_.seconds) ||
      watched_ > backstop)
    return Run::End::time;
  return std::nullopt;
}

}  // namespace puyo
