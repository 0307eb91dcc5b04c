#pragma once

#include <algorithm>

namespace puyo {

// Every timeout that a program is given, in seconds of processor time, from the judge's limit.
struct TimeBudget {
  // A busy neighbour can make a program this much slower. So a verdict's run goes on this far past
  // the limit, and one that ends in between is repeated with the machine to itself.
  static constexpr double kBorderline = 1.5;
  // A warm runner does not time a board as the judge would. It leaves a board that takes more than
  // this share of the limit to a fresh process.
  static constexpr double kWarmShare = 1.0 / 8;
  // Where a whole limit for each hang would take minutes, a board counts as one after this many
  // times the slowest board that has ended.
  static constexpr double kHangOverSlowest = 4;
  // An experiment on a small board must only tell it from a hang, and leave time for a slow start.
  static constexpr double kSmallBoardShare = 1.0 / 2;
  // A busy machine can charge a process some milliseconds that it did not use.
  static constexpr double kShortest = 0.025;
  // One tick of the kernel's timer.
  static constexpr double kTick = 0.004;

  double limit = 1;

  double for_verdict() const { return kBorderline * limit; }
  double for_warm_runner() const { return within_bounds(kWarmShare * limit); }
  double for_small_board() const { return kSmallBoardShare * limit; }
  // `slowest` is 0 if no board has ended.
  double for_hang(double slowest) const {
    return slowest > 0 ? within_bounds(kHangOverSlowest * slowest) : for_warm_runner();
  }
  // Most of thousands of edits hang, and a right one that is lost to noise costs no verdict.
  static double for_first_try_of_edit(double slowest) {
    return std::max(kHangOverSlowest * slowest, kTick);
  }

 private:
  double within_bounds(double seconds) const {
    return std::min(std::max(seconds, kShortest), limit);
  }
};

}  // namespace puyo
