#pragma once

#include <cstdint>
#include <functional>
#include <string_view>

#include "search/series/series.h"

namespace puyo {

// Gives the plan's series as text, in pieces and in order, with the number of boards so far. Throws
// InputError if it runs out of different boards.
void generate_text(const GenerationPlan& plan, bool answers,
                   const std::function<void(std::string_view, std::uint64_t)>& write);

// Gives every settled board of at most this many puyos, fewest first, once up to recolouring.
void write_every_board(int most_puyos, const ColourSet& colours, bool answers,
                       const std::function<void(std::string_view, std::uint64_t)>& write);

}  // namespace puyo
