#include "search/generate/profiles.h"

#include <algorithm>
#include <array>

#include "search/generate/edits.h"

namespace puyo {
namespace {

Cell random_colour(int colours, Random& random) { return kColours[random.below(colours)]; }

// It draws from all the colours that a recipe names; otherwise from some of those allowed.
template <class ColumnHeight>
Board random_columns(const Order& order, Random& random, const ColumnHeight& column_height) {
  // With one or two colours nearly everything pops at once, and with five little does.
  constexpr std::array kUsualColours{1, 2, 3, 3, 3, 4, 4, 4, 5, 5};
  const int colours =
      order.recipe.colours ? order.colours : std::min(random.pick(kUsualColours), order.colours);
  Board board;
  for (int column = 0; column < kColumns; ++column) {
    for (int row = kRows - column_height(); row < kRows; ++row) {
      board.at(row, column) = random_colour(colours, random);
    }
  }
  return order.recipe.colours ? board
                              : in_any_colours(board, random, ColourSet::first(order.colours));
}

Board random_board(const Order& order, Random& random) {
  constexpr int kHighestDrawn = 16;  // past the top, so that the full height is drawn most often
  const int height = order.recipe.height ? *order.recipe.height
                                         : std::min(random.between(1, kHighestDrawn), kRows);
  return random_columns(order, random, [&] { return random.between(0, height); });
}

Board sparse_board(const Order& order, Random& random) {
  return random_columns(order, random, [&] { return random.one_in(3) ? 0 : random.between(1, 4); });
}

Board full_board(const Order& order, Random& random) {
  return random_columns(order, random, [] { return kRows; });
}

Board floating_board(const Order& order, Random& random) {
  while (true) {
    Board board = random_columns(order, random, [&] { return random.between(2, kRows); });
    const int rarity = random.between(2, 12);
    for (int cell = 0; cell < kCells; ++cell) {
      if (random.one_in(rarity)) board[cell] = Cell::empty;
    }
    if (!is_settled(board)) return board;
  }
}

Board chain_board(const Order& order, Random& random) {
  const Recipe& recipe = order.recipe;
  const int most = most_chains(order.colours, recipe.leftovers);
  const int chains = recipe.chains.value_or(1 + static_cast<int>(order.index % most));
  return board_of_chains(chains, recipe.leftovers, order.colours, random);
}

Board board_of_each_profile(const Order& order, Random& random) {
  std::vector<const Profile*> turns;
  for (const Profile& profile : all_profiles()) {
    if (profile.settled && profile.make != board_of_each_profile &&
        profile.fewest_colours <= order.colours)
      turns.push_back(&profile);
  }
  return turns[order.index % turns.size()]->make({{}, order.index / turns.size(), order.colours},
                                                 random);
}

}  // namespace

const std::vector<Profile>& all_profiles() {
  static const std::vector<Profile> kProfiles{
      {"random", "columns of any height, in 1 to 5 colours", random_board, 1, {"height"}},
      {"sparse", "a few low columns", sparse_board},
      {"full", "all 72 cells filled", full_board},
      {"floating", "puyos above empty cells", floating_board, 1, {}, false},
      {"shapes", "every four-cell shape at every position, in turn", shape_board, 2},
      {"big-groups", "a group of up to 72 puyos", big_group_board, 2},
      {"winding", "a long, thin group that bends and branches", winding_board, 2},
      {"many-groups", "2 to 18 groups in one step", many_groups_board, 2},
      {"gaps", "a column with many gaps", gaps_board, 2},
      {"long-falls", "a fall of 4 to 11 rows", long_fall_board, 2},
      {"top-row", "pops and falls in the top row", top_row_board, 2},
      {"rich-chains", "chains with several groups in each step", rich_chain_board, 2},
      {"chains",
       "an exact number of steps; 1 to 18 in turn",
       chain_board,
       1,
       {"chains", "leftovers"}},
      {"mixed", "each of the settled profiles in turn", board_of_each_profile},
  };
  return kProfiles;
}

Board generate(const Profile& profile, const Recipe& recipe, std::uint64_t seed,
               std::uint64_t index) {
  Random random(seed, index);
  const ColourSet colours = recipe.colours.value_or(ColourSet{});
  const Board board = profile.make({recipe, index, colours.size()}, random);
  return recoloured(board, colours.palette());
}

Board mixed_board(std::uint64_t seed, std::uint64_t index, const ColourSet& colours) {
  Random random(seed, index);
  return recoloured(board_of_each_profile({{}, index, colours.size()}, random), colours.palette());
}

}  // namespace puyo
