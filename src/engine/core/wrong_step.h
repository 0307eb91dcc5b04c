#pragma once

#include <array>
#include <optional>
#include <string_view>

#include "engine/core/trace.h"

namespace puyo {

// Where two traces of one board first differ.
struct WrongStep {
  enum class Phase { popping, falling };
  int step = 0;  // from 1
  Phase phase = Phase::popping;
  Board before;  // what both had as the phase began
  Board expected;
  Board actual;
};

std::optional<WrongStep> find_wrong_step(const Trace& expected, const Trace& actual);

inline constexpr std::array<std::string_view, 2> kPhaseNames{"popping", "falling"};
constexpr std::string_view phase_name(WrongStep::Phase phase) {
  return kPhaseNames[static_cast<std::size_t>(phase)];
}

}  // namespace puyo
