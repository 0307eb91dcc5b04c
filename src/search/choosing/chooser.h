#pragma once

#include <cstddef>
#include <optional>
#include <span>
#include <vector>

#include "search/faults/fault.h"

namespace puyo {

// For each known fault, the index of the first board on which its count is wrong.
std::vector<std::optional<std::size_t>> first_to_catch(std::span<const Board> pool);

// Indices in the pool of at most `count` boards, each chosen for the decisive traits that the
// boards before it have least.
std::vector<std::size_t> cover_traits(std::span<const Board> pool, std::size_t count);

// Indices of a few boards that catch every known fault that the whole pool does, the best first.
std::vector<std::size_t> cover_faults(std::span<const Board> pool);

}  // namespace puyo
