#pragma once

#include <functional>
#include <optional>
#include <string>

#include "engine/simd/target.h"

namespace puyo {

struct ReadOptions {
  // Fill in the empty top rows that a short board left out.
  bool pad = false;
  // Without answers, a board need not wait for the text after it when the input stalls.
  bool answers = true;
  bool ids = true;
  // How long a pipe may be quiet before it counts as stalled. Waiting keeps the batches large.
  int stall_milliseconds = 20;
  // With no target, the careful reader reads everything.
  std::optional<SimdTarget> target = best_target();
  // Hears of what was passed over.
  std::function<void(const std::string&)> note = [](const std::string&) {};
};

}  // namespace puyo
