#pragma once

#include <cstdint>
#include <functional>
#include <optional>
#include <span>
#include <string>
#include <vector>

#include "engine/core/cause.h"
#include "engine/core/trace.h"

namespace puyo {

// What a candidate did with one board.
struct Outcome {
  enum class Kind {
    answer,
    other_output,
    crash,
    memory_error,  // a sanitizer's finding
    time_limit,
    memory_limit,
    output_limit,
  };
  Kind kind = Kind::answer;
  std::int64_t answer = 0;
  Cause cause;
  // The start of a program's standard output and standard error.
  std::string output;
  std::string errors;
  double seconds = 0;
  double solver_seconds = 0;   // of those, in the function of a variant that counts
  std::optional<Trace> trace;  // if it can show its steps

  bool exceeds_a_limit() const { return kind >= Kind::time_limit; }
};

// Anything that can be asked about boards: a solver, a known fault, a user's program. It gives
// one outcome a board.
using Candidate = std::function<std::vector<Outcome>(std::span<const Board>)>;

Candidate one_at_a_time(const std::function<Outcome(const Board&)>& ask);

}  // namespace puyo
