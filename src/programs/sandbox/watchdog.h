#pragma once

#include <chrono>
#include <optional>

#include "programs/sandbox/child.h"

namespace puyo {

// Holds one run to its limits. Waiting for a core counts as neither working nor sleeping, so a
// loaded machine fails nobody.
class Watchdog {
 public:
  static constexpr int kTickMilliseconds = 10;

  Watchdog(pid_t launcher, const Policy& policy, const Limits& limits);

  // May be called at any rate. Updates the run's time and memory, and says if a limit is passed.
  std::optional<Run::End> look(Run& run);

 private:
  using Clock = std::chrono::steady_clock;

  pid_t launcher_;
  const Policy& policy_;
  Limits limits_;
  std::optional<double> seconds_before_;  // a warm runner's past is not this run's
  Clock::time_point next_weighing_;
  Clock::time_point last_look_ = Clock::now();
  double asleep_ = 0;
  double watched_ = 0;
};

}  // namespace puyo
