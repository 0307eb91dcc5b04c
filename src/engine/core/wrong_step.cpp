#include "engine/core/wrong_step.h"

#include <algorithm>

namespace puyo {

std::optional<WrongStep> find_wrong_step(const Trace& expected, const Trace& actual) {
  for (int index = 0; index < std::max(expected.chains(), actual.chains()); ++index) {
    const Board& before = expected.before(index);
    const auto step_of = [&](const Trace& trace) {
      return index < trace.chains() ? trace.steps[index] : Step{before, before};
    };
    const Step right = step_of(expected);
    const Step other = step_of(actual);
    const bool one_has_ended = index == std::min(expected.chains(), actual.chains());
    if (right.popped != other.popped || one_has_ended) {
      return WrongStep{index + 1, WrongStep::Phase::popping, before, right.popped, other.popped};
    }
    if (right.fallen != other.fallen) {
      return WrongStep{index + 1, WrongStep::Phase::falling, right.popped, right.fallen,
                       other.fallen};
    }
  }
  return std::nullopt;
}

}  // namespace puyo
