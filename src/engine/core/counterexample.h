#pragma once

#include <array>
#include <optional>
#include <string_view>

#include "engine/core/candidate.h"
#include "engine/core/parting.h"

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

constexpr bool exceeds_a_limit(FailureKind kind) { return kind >= FailureKind::time_limit; }

struct Counterexample {
  FailureKind kind = FailureKind::answer;
  Board board;
  int expected = 0;
  Outcome outcome;
  std::optional<Parting> parting;
  // It was shrunk until removing any one puyo loses the failure.
  bool minimal = false;
  // If the board fails only in the company of others: the whole batch, and its index there.
  std::vector<Board> batch = {};
  std::size_t place_in_batch = 0;

  // The same for findings that are not worth listing twice.
  std::string signature() const {
    const bool is_too_high = kind == FailureKind::answer && outcome.answer > expected;
    return std::string(kFailureKindNames[static_cast<std::size_t>(kind)]) +
           (is_too_high ? " high " : " ") + (kind == FailureKind::output ? "" : outcome.cause);
  }

  bool fails_like(const Counterexample& other) const {
    return kind == other.kind &&
           (kind == FailureKind::output || outcome.cause == other.outcome.cause);
  }
};

}  // namespace puyo
