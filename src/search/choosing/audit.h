#pragma once

#include <span>
#include <vector>

#include "results/audit_result.h"
#include "results/board_set.h"

namespace puyo {

// A trait is uncovered if the `suite` goes further in it than any of the boards.
AuditResult audit(const BoardSet& set, std::span<const Board> suite);

struct Kept {
  std::vector<Board> boards;
  std::size_t needed = 0;  // of those that together catch the faults
};

// At most `count` distinct boards: first some that catch every known fault that all of them do,
// then those with the most decisive traits.
Kept most_telling(std::span<const Board> boards, std::size_t count);

}  // namespace puyo
