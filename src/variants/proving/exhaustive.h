// For a variant that was not proved: every case of the fall, and of the groups near a cell.
#pragma once

#include <chrono>

#include "variants/fuzzing/findings.h"

namespace puyo {

struct Coverage {
  std::uint64_t boards = 0;
  std::vector<std::string> sentences;  // on each test that it passed whole
};

// It stops at the deadline, or when a failure has gone into `findings`.
Coverage test_exhaustively(const Program& variant, const ColourSet& colours, Findings& findings,
                           std::chrono::steady_clock::time_point deadline);

}  // namespace puyo
