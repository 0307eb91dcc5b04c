#pragma once

#include <cstddef>
#include <span>
#include <vector>

#include "search/faults/fault.h"

namespace puyo {

// Whether a judge, who sees only the count, would fail the fault on this board of `chains` steps.
bool catches(const Board& board, int chains, const Fault& fault);

// Places in the pool of at most `count` boards, each chosen for the decisive traits that the boards
// before it have least.
std::vector<std::size_t> cover_traits(std::span<const Board> pool, std::size_t count);

// Places of a few boards that catch every known fault that the whole pool does, the best first.
std::vector<std::size_t> cover_faults(std::span<const Board> pool);

}  // namespace puyo
