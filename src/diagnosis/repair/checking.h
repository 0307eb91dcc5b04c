#pragma once

#include <chrono>
#include <cstdint>
#include <optional>
#include <set>
#include <span>
#include <vector>

#include "programs/running/runner.h"

namespace puyo {

inline constexpr std::size_t kUnseenBoards = 20'000;

using Deadline = std::chrono::steady_clock::time_point;
inline bool is_past(Deadline deadline) { return std::chrono::steady_clock::now() >= deadline; }

struct Checked {
  std::size_t passed = 0;
  std::optional<Board> failed;
};

// Runs the boards until a failure or the deadline.
Checked check_boards(const Runner& runner, double timeout, std::span<const Board> boards,
                     Deadline deadline = Deadline::max());

// The same for kUnseenBoards different boards, none of which is among the `seen`. Half are from
// each profile in turn, and most of the rest are small.
Checked check_unseen_boards(const Runner& runner, double timeout, std::set<Board> seen,
                            std::uint64_t seed, Deadline deadline, const ColourSet& colours = {});

}  // namespace puyo
