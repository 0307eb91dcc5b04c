// The rules' frames and another's, kept in step with each other.
#pragma once

#include <optional>
#include <vector>

#include "engine/core/frames.h"
#include "results/counterexample.h"

namespace puyo {

struct Playback {
  struct Scene {
    std::size_t rules = 0;  // the frame that each side shows
    std::size_t other = 0;
    std::bitset<kCells> differing = {};  // only where both have come equally far
  };
  std::vector<Frame> rules;
  std::vector<Frame> other;  // empty if the rules play alone
  std::vector<Scene> scenes;
  std::optional<std::size_t> wrong_scene;
};

Playback playback_of(const Trace& rules);
Playback playback_of(const Trace& rules, const Trace& other);

// What was seen of the candidate itself, which was `watched` or has a `wrong_step`.
Playback playback_of(const Counterexample& found);

}  // namespace puyo
