// Profiles that aim at one corner of the rules. A submission prints only its count, so each tries
// to make a later step depend on the thing under test.
#pragma once

#include "search/generate/profiles.h"

namespace puyo {

Board shape_board(const Order& order, Random& random);
Board big_group_board(const Order& order, Random& random);
Board winding_board(const Order& order, Random& random);
Board many_groups_board(const Order& order, Random& random);
Board gaps_board(const Order& order, Random& random);
Board long_fall_board(const Order& order, Random& random);
Board top_row_board(const Order& order, Random& random);
Board rich_chain_board(const Order& order, Random& random);

}  // namespace puyo
