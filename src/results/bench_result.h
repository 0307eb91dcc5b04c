#pragma once

#include <cstdint>
#include <string>
#include <vector>

#include "results/run_result.h"

namespace puyo {

struct Interval {
  double low = 0;
  double median = 0;
  double high = 0;

  bool holds(double value) const { return low <= value && value <= high; }
};

struct BenchResult {
  struct Row {
    std::string name;
    double nanoseconds = 0;  // a board, in the median round
    Interval ratio;          // of its time to that of the first row
  };
  RunResult checked;  // the variants' verdicts on the boards
  std::uint64_t boards = 0;
  std::uint64_t rounds = 0;
  std::vector<Row> rows;  // none if an answer was wrong
};

}  // namespace puyo
