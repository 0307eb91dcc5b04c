#pragma once

#include <cstddef>
#include <vector>

#include "results/bench_result.h"

namespace puyo {

inline constexpr std::size_t kFewestForAnInterval = 8;

// The samples' median, and bounds that hold the true one with 99% confidence. The samples must be
// independent, and may have any distribution: times have a long tail.
Interval median_interval(std::vector<double> samples);

}  // namespace puyo
