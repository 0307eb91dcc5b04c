#pragma once

#include <cstdint>
#include <optional>
#include <string_view>
#include <vector>

#include "engine/core/board.h"
#include "search/generate/chains.h"
#include "search/generate/random.h"

namespace puyo {

// What is left open here is drawn anew for each board.
struct Recipe {
  std::optional<ColourSet> colours;
  std::optional<int> height;  // the most that a column may have
  std::optional<int> chains;
  Leftovers leftovers = Leftovers::either;
};

struct Order {
  Recipe recipe;
  std::uint64_t index;        // for profiles that go through a list
  int colours = kAllColours;  // the board may have only so many, the first of kColours
};

struct Profile {
  std::string_view name;
  std::string_view summary;
  Board (*make)(const Order&, Random&);
  int fewest_colours = 1;
  std::vector<std::string_view> takes = {};  // the fields of Recipe that it heeds, beside colours
  bool settled = true;
};

const std::vector<Profile>& all_profiles();

// Board `index` of a seed depends on no other board.
Board generate(const Profile& profile, const Recipe& recipe, std::uint64_t seed,
               std::uint64_t index);

// A settled board of each profile in turn.
Board mixed_board(std::uint64_t seed, std::uint64_t index, const ColourSet& colours = {});

// The profiles of aimed_profiles.cpp.
Board shape_board(const Order& order, Random& random);
Board lone_group_board(CellSet group, Random& random);  // it pops, and nothing else ever does
Board big_group_board(const Order& order, Random& random);
Board winding_board(const Order& order, Random& random);
Board many_groups_board(const Order& order, Random& random);
Board gaps_board(const Order& order, Random& random);
Board long_fall_board(const Order& order, Random& random);
Board top_row_board(const Order& order, Random& random);
Board rich_chain_board(const Order& order, Random& random);

}  // namespace puyo
