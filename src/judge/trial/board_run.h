// The loop over boards. Its rows give the verdict, the score and the matrix.
#pragma once

#include <cstddef>
#include <cstdint>
#include <functional>
#include <map>
#include <span>
#include <vector>

#include "programs/running/runner.h"
#include "results/run_result.h"

namespace puyo {

// Enough for a verdict and a diagnosis.
inline constexpr std::size_t kEnoughFailures = 200;

// A run ends with the board that reaches either number.
struct StopRule {
  std::size_t failures = kEnoughFailures;
  std::size_t limits_exceeded = 1;
  // Told of each batch, on any thread. If it says no, the run ends where it is.
  std::function<bool(std::size_t boards)> goes_on = [](std::size_t) { return true; };
};

struct BoardRun {
  std::vector<BoardVerdict> rows;                  // one a board
  std::map<std::size_t, Counterexample> failures;  // the first kEnoughFailures, by their row
  std::span<const Board> first_failing_batch;
  double slowest_seconds = 0;  // of the boards that exceeded no limit

  std::size_t tried() const;
  std::size_t passed() const;
  const Counterexample* first_failure() const {
    return failures.empty() ? nullptr : &failures.begin()->second;
  }
};

// In parallel, with the same rows for any number of jobs.
BoardRun run_boards(const Runner& runner, double timeout, std::span<const Board> boards,
                    const StopRule& rule);

// Two runs did the same with a board if they have the same row.
BoardVerdict row_of(const std::optional<Counterexample>& failure);
bool is_same(const BoardVerdict& one, const BoardVerdict& other);
bool exceeds_a_limit(const BoardVerdict& row);

// The row with the fewest puyos. One over a limit is taken only for lack of any other.
std::optional<std::size_t> smallest_failure(std::vector<std::size_t> among,
                                            std::span<const BoardVerdict> rows,
                                            std::span<const Board> boards);

std::vector<Board> boards_at(std::span<const std::size_t> rows, std::span<const Board> boards);

}  // namespace puyo
