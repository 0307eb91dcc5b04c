#pragma once

#include <optional>

#include "core/trace.h"

namespace puyo {

// Where two traces of one board first differ.
struct Parting {
  enum class Phase { popping, falling };
  int step = 0;  // from 1
  Phase phase = Phase::popping;
  Board before;  // what both had as the phase began
  Board expected;
  Board actual;
};

std::optional<Parting> find_parting(const Trace& expected, const Trace& actual);

constexpr const char* phase_name(Parting::Phase phase) {
  return phase == Parting::Phase::popping ? "popping" : "falling";
}

}  // namespace puyo
