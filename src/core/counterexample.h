#pragma once

#include <array>
#include <optional>
#include <string_view>

#include "core/candidate.h"
#include "core/parting.h"

namespace puyo {

enum class FailureKind {
  answer,
  step,  // the right answer by a wrong step
  output,
  crash,
  memory,
  time_limit,
  memory_limit,
  output_limit,
};

inline constexpr std::array<std::string_view, 8> kFailureKindNames{
    "answer", "step", "output", "crash", "memory", "time-limit", "memory-limit", "output-limit"};

constexpr bool passes_a_limit(FailureKind kind) { return kind >= FailureKind::time_limit; }

struct Counterexample {
  FailureKind kind = FailureKind::answer;
  Board board;
  int expected = 0;
  Outcome outcome;
  std::optional<Parting> parting;
  // It was shrunk until removing any one puyo loses the failure.
  bool minimal = false;

  bool fails_like(const Counterexample& other) const {
    return kind == other.kind && outcome.cause == other.outcome.cause;
  }
};

}  // namespace puyo
