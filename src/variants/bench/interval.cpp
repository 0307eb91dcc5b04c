#include "variants/bench/interval.h"

#include <algorithm>
#include <cmath>

namespace puyo {

// Each sample lies below the true median as often as a coin shows heads. So as many are dropped
// from each end as that rarely leaves the median outside.
Interval median_interval(std::vector<double> samples) {
  constexpr double kChanceAtEachEnd = 0.005;
  std::ranges::sort(samples);
  const std::size_t count = samples.size();
  double log_of_exactly = -static_cast<double>(count) * std::log(2.0);
  double at_most = std::exp(log_of_exactly);
  std::size_t dropped = 0;
  for (;; ++dropped) {
    log_of_exactly +=
        std::log(static_cast<double>(count - dropped) / static_cast<double>(dropped + 1));
    at_most += std::exp(log_of_exactly);
    if (at_most > kChanceAtEachEnd) break;
  }
  return {samples[dropped], std::sqrt(samples[(count - 1) / 2] * samples[count / 2]),
          samples[count - 1 - dropped]};
}

}  // namespace puyo
