#include "results/timing.h"

#include <algorithm>
#include <cmath>

namespace puyo {
namespace {

constexpr double kBucketsInE = 200;         // so each is half a percent wide
constexpr double kLeastNanoseconds = 0.01;  // a clock may show no time, which has no logarithm

}  // namespace

void Timing::add_batch(double seconds, std::uint64_t boards) {
  if (boards == 0) return;
  const double each = std::max(seconds * 1e9 / static_cast<double>(boards), kLeastNanoseconds);
  boards_by_bucket_[std::lround(std::log(each) * kBucketsInE)] += boards;
  boards_ += boards;
}

void Timing::add(const Timing& other) {
  for (const auto& [bucket, boards] : other.boards_by_bucket_) boards_by_bucket_[bucket] += boards;
  boards_ += other.boards_;
}

double Timing::nanoseconds(double share) const {
  std::uint64_t seen = 0;
  for (const auto& [bucket, boards] : boards_by_bucket_) {
    seen += boards;
    if (static_cast<double>(seen) >= share * static_cast<double>(boards_))
      return std::exp(static_cast<double>(bucket) / kBucketsInE);
  }
  return 0;
}

}  // namespace puyo
