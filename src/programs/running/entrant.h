#pragma once

#include <cstddef>
#include <functional>
#include <optional>
#include <vector>

#include "engine/core/candidate.h"

namespace puyo {

// One way to ask a submission about boards, each apart from the others.
struct Way {
  // The candidate is safe on any thread. With `timeout`, a run is a hang after that many seconds.
  std::function<Candidate(std::optional<double> timeout)> open;
  // How many of a faster way's passes it repeats: the first ones, and ones spread over the rest.
  std::size_t first_to_repeat = 1;
  std::size_t spread_to_repeat = 6;
};

// Runs boards in one process, so it may hide a fault or invent one. It gives outcomes for the first
// of the boards, at least one. Safe on any thread.
using Screen = std::function<std::vector<Outcome>(std::span<const Board>, double timeout)>;

// Asks again until every board has its outcome.
Candidate through(const Screen& screen, double timeout);

// All that a trial knows of a submission.
struct Entrant {
  std::vector<Way> ways;  // the fastest first; the last is a fresh process, and the truth
  double time_limit = 1;
  bool takes_batches = false;  // so what it does with a board may depend on the others
  Screen screen = nullptr;     // faster than any way

  Candidate fastest(std::optional<double> timeout = std::nullopt) const {
    return ways.front().open(timeout);
  }
  Candidate fresh(std::optional<double> timeout = std::nullopt) const {
    return ways.back().open(timeout);
  }
  Entrant fresh_only() const { return {{ways.back()}, time_limit, takes_batches}; }
  // A screen does not time a board as the judge would, so it leaves slow ones to a way.
  double screen_timeout() const { return time_limit / 8; }
};

}  // namespace puyo
