#pragma once

#include <cstdint>
#include <functional>
#include <string_view>

#include "search/generate/profiles.h"

namespace puyo {

struct GenerationPlan {
  Profile profile;
  Recipe recipe;
  std::uint64_t seed = 1;
  std::uint64_t count = 1;
  bool answers = false;
};

// Gives the boards as text, in pieces and in order, with the number of boards so far. For an exact
// number of steps, no board is a mirror image or recolouring of one of the first million.
// Throws InputError if it runs out of such boards.
void generate_text(const GenerationPlan& plan,
                   const std::function<void(std::string_view, std::uint64_t)>& write);

// Gives every settled board of at most this many puyos, fewest first, once up to recolouring.
void write_every_board(int most_puyos, const ColourSet& colours, bool answers,
                       const std::function<void(std::string_view, std::uint64_t)>& write);

}  // namespace puyo
