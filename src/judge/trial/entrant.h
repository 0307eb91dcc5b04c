#pragma once

#include <cstddef>
#include <functional>
#include <optional>
#include <vector>

#include "engine/core/candidate.h"

namespace puyo {

// One way to ask a submission about boards.
struct Way {
  // The candidate is safe on any thread. With `patience`, a run is a hang after that many seconds.
  std::function<Candidate(std::optional<double> patience)> open;
  // How many of its passes the next way repeats.
  std::size_t passes_to_repeat = 7;
};

// All that a trial knows of a submission.
struct Entrant {
  std::vector<Way> ways;  // the fastest first; the last is a fresh process, and the truth
  double time_limit = 1;
  bool takes_batches = false;  // so what it does with a board may depend on the others

  Candidate fastest(std::optional<double> patience = std::nullopt) const {
    return ways.front().open(patience);
  }
  Candidate fresh(std::optional<double> patience = std::nullopt) const {
    return ways.back().open(patience);
  }
  Entrant fresh_only() const { return {{ways.back()}, time_limit, takes_batches}; }
};

}  // namespace puyo
