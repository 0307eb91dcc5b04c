#pragma once

#include <cstddef>
#include <cstdint>
#include <functional>
#include <span>
#include <vector>

#include "programs/running/entrant.h"
#include "results/counterexample.h"

namespace puyo {

enum class BoardResult : std::uint8_t { untried, passed, failed };

enum class Extent {
  first_failure,
  enough,  // for a verdict and a diagnosis: up to the first limit exceeded, or the 200th failure
  first_limit,  // every board up to the first limit exceeded
};

struct SweepPlan {
  Extent extent = Extent::enough;
  std::function<void(std::size_t boards)> on_boards = [](std::size_t) {};  // on any thread
  std::optional<double> timeout = std::nullopt;  // in the place of the time limit
};

struct Sweep {
  std::vector<BoardResult> results;      // one a board
  std::vector<Counterexample> failures;  // in the boards' order
  std::span<const Board> first_failing_batch;
  double slowest_pass_seconds = 0;
  std::size_t slowest_pass = 0;
  // On which the screen and the fastest way differed. Then nothing else here counts.
  std::optional<Board> disputed;
};

// Asks an entrant about the boards in parallel, with the same result for any number of jobs. If it
// has a screen, that goes first, and the fastest way repeats each failure.
Sweep sweep(const Entrant& entrant, std::span<const Board> boards, const SweepPlan& plan);

}  // namespace puyo
