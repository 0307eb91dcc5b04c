#pragma once

#include <chrono>
#include <cstdint>
#include <functional>
#include <optional>
#include <set>
#include <span>
#include <vector>

#include "engine/core/candidate.h"

namespace puyo {

inline constexpr std::size_t kUnseenBoards = 20'000;

using Deadline = std::chrono::steady_clock::time_point;
inline bool is_past(Deadline deadline) { return std::chrono::steady_clock::now() >= deadline; }

bool is_right(const Outcome& outcome, const Board& board);

struct Checked {
  std::size_t passed = 0;
  std::optional<Board> failed;
};

// Asks about the boards in parallel, until a failure or the deadline. The candidate may answer for
// only the first of the boards that it is given.
Checked check_boards(const Candidate& candidate, std::span<const Board> boards, Deadline deadline);

// The same for kUnseenBoards different boards, none of which is among the `seen`. Half are from
// each profile in turn, and most of the rest are small.
Checked check_unseen_boards(const Candidate& candidate, std::set<Board> seen, std::uint64_t seed,
                            Deadline deadline);

}  // namespace puyo
