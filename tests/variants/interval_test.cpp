#include "variants/bench/interval.h"

#include <gtest/gtest.h>

#include <numeric>

namespace puyo {
namespace {

// The ranks are those of the sign test's tables, at 1% on two sides.
TEST(MedianInterval, HasTheRanksOfTheSignTest) {
  for (const auto& [count, rank] : {std::pair{8, 1}, {16, 3}, {25, 6}, {100, 37}}) {
    std::vector<double> samples(count);
    std::iota(samples.rbegin(), samples.rend(), 1);
    const Interval interval = median_interval(samples);
    EXPECT_EQ(interval.low, rank) << count;
    EXPECT_EQ(interval.high, count + 1 - rank) << count;
    EXPECT_NEAR(interval.median, (count + 1) / 2.0, 0.1) << count;
  }
}

}  // namespace
}  // namespace puyo
