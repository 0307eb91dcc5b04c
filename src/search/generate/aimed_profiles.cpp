// Profiles that aim at one corner of the rules. A submission prints only its count, so each tries
// to make a later step depend on the thing under test.
#include <algorithm>
#include <optional>

#include "search/generate/edits.h"
#include "search/generate/profiles.h"

namespace puyo {
namespace {

constexpr CellSet kTopRow = kFloor << (kRows - 1);

// The puyos that will be left when `popping` has gone: enough of them to hold it up and to lie
// `cover` deep on it. With `pops_again`, they include a group.
std::optional<Rewinder> remains(CellSet popping, int cover, bool pops_again, int colours,
                                Random& random) {
  std::array<int, kColumns> needed{};
  std::array<int, kColumns> room{};
  Rewinder board;
  const int clutter = random.between(0, kRows);
  for (int column = 0; column < kColumns; ++column) {
    const std::uint16_t cells = column_of(popping, column);
    room[column] = kRows - std::popcount(cells);
    const int support = static_cast<int>(std::bit_width(cells)) - std::popcount(cells);
    needed[column] = cells == 0 ? 0 : std::min(support + cover, room[column]);
    const int wanted = std::clamp(random.between(0, clutter), needed[column], room[column]);
    board.fill(column, wanted - (pops_again ? random.below(3) : 0), colours, random);
  }
  if (pops_again && !add_earlier_step(board, 1, colours, random)) return std::nullopt;
  for (int column = 0; column < kColumns; ++column) {
    if (board.height(column) > room[column]) return std::nullopt;
    board.fill(column, needed[column], colours, random);
  }
  return board;
}

// A board in whose first step exactly these groups pop, and which if possible then pops again.
std::optional<Board> around(const std::vector<CellSet>& groups, int cover, int colours,
                            Random& random) {
  constexpr int kTries = 30;  // with a second step, and then as many without
  CellSet popping = 0;
  for (const CellSet group : groups) popping |= group;
  for (int tries = 0; tries < 2 * kTries; ++tries) {
    std::optional<Rewinder> board = remains(popping, cover, tries < kTries, colours, random);
    if (board && board->insert(groups, colours, random) && board->end_step()) {
      return board->board();
    }
  }
  return std::nullopt;
}

// The groups, held up by puyos of other colours, which may pop too. Groups that touch may join.
Board propped_groups(const std::vector<CellSet>& groups, int cover, int colours, Random& random) {
  std::vector<CellSet> painted(colours);
  CellSet popping = 0;
  const auto paint = [&](CellSet cells, CellSet avoided) {
    int colour = random.below(colours);
    for (int tries = 0; tries < colours && (painted[colour] & avoided) != 0; ++tries)
      colour = (colour + 1) % colours;
    painted[colour] |= cells;
  };
  for (const CellSet group : groups) {
    paint(group, touching(group));
    popping |= group;
  }
  Board board;
  for (int column = 0; column < kColumns; ++column) {
    const auto top = static_cast<int>(std::bit_width(column_of(popping, column)));
    for (int up = 0; top > 0 && up < std::min(top + cover, kRows); ++up) {
      const CellSet cell = cell_at(column, up);
      if ((cell & popping) == 0) paint(cell, touching(cell) & popping);
      for (int colour = 0; colour < colours; ++colour) {
        if ((painted[colour] & cell) != 0) board.at(kRows - 1 - up, column) = kColours[colour];
      }
    }
  }
  return board;
}

// `choose` gives the groups of a first step, or none to be asked again.
template <class Choose>
Board aim(const Order& order, Random& random, const Choose& choose, int cover = 0) {
  while (true) {
    const std::vector<CellSet> groups = choose();
    const auto can_pop = [](CellSet group) { return count_cells(group) >= kGroupToPop; };
    if (groups.empty() || !std::all_of(groups.begin(), groups.end(), can_pop)) continue;
    if (const auto board = around(groups, cover, order.colours, random)) return *board;
    // With so few colours, there may be no board on which only these groups pop.
    if (order.colours <= 3) return propped_groups(groups, cover, order.colours, random);
  }
}

CellSet blob(int size, bool winding, Random& random, CellSet from = kWholeBoard) {
  const CellSet start = random_cell(from, random);
  return random_blob(start, size, kWholeBoard, winding, random);
}

// Four-cell shapes packed from the floor up, until there are enough or none fits.
std::vector<CellSet> tiling(int wanted, Random& random) {
  std::vector<CellSet> groups;
  for (CellSet used = 0; static_cast<int>(groups.size()) < wanted;) {
    std::vector<CellSet> fitting;
    for (int height = 0; height < kRows && fitting.empty(); ++height) {
      for (const CellSet floor_shape : floor_shapes()) {
        const CellSet shape = floor_shape << height;
        const CellSet after = used | shape;
        const bool leaves_no_hole = ((after + kFloor) & after) == 0;
        if ((shape & (used | ~kWholeBoard)) == 0 && leaves_no_hole) fitting.push_back(shape);
      }
    }
    if (fitting.empty()) return {};
    groups.push_back(random.pick(fitting));
    used |= groups.back();
  }
  return groups;
}

}  // namespace

Board shape_board(const Order& order, Random& random) {
  return aim(order, random,
             [&] { return std::vector{placed_shapes()[order.index % placed_shapes().size()]}; });
}

Board lone_group_board(CellSet group, Random& random) {
  while (true) {
    std::optional<Rewinder> board = remains(group, 0, false, kAllColours, random);
    if (board && board->insert(group, kAllColours, random) && board->end_step())
      return board->board();
  }
}

Board big_group_board(const Order& order, Random& random) {
  constexpr int kSmallest = kGroupToPop + 1;
  const int size = kSmallest + static_cast<int>(order.index % (kCells - kSmallest + 1));
  return aim(order, random, [&] { return std::vector{blob(size, false, random)}; });
}

Board winding_board(const Order& order, Random& random) {
  constexpr int kShortest = 7;  // a shorter group has little room to wind
  constexpr int kLongest = 45;  // it ends sooner if it cannot grow without touching itself
  const int size = random.between(kShortest, kLongest);
  return aim(order, random, [&] { return std::vector{blob(size, true, random)}; });
}

Board many_groups_board(const Order& order, Random& random) {
  const int count = 2 + static_cast<int>(order.index % (kMaxChains - 1));
  const int lift = random.below(1 + (kMaxChains - count) / 3);
  return aim(order, random, [&] {
    std::vector<CellSet> groups = tiling(count, random);
    for (CellSet& group : groups) group <<= lift;
    return groups;
  });
}

// A spine with teeth: the column beside the spine gets a gap for each tooth.
Board gaps_board(const Order& order, Random& random) {
  const int gaps = 2 + static_cast<int>(order.index % (kRows / 2 - 1));
  const auto comb = [&]() -> std::vector<CellSet> {
    const int column = random.below(kColumns);
    const int spine = column + (random.one_in(2) ? 1 : -1);
    if (spine < 0 || spine >= kColumns) return {};
    const int bottom = random.below(kRows + 2 - 2 * gaps);
    CellSet group = 0;
    int height = bottom;
    for (int gap = 0; gap < gaps; ++gap) {
      if (gap > 0) height += random.one_in(3) ? 3 : 2;
      if (height >= kRows) return {};
      group |= cell_at(column, height);
    }
    for (int up = bottom; up <= height; ++up) group |= cell_at(spine, up);
    return {group};
  };
  return aim(order, random, comb, 1);
}

Board long_fall_board(const Order& order, Random& random) {
  const int distance = kGroupToPop + static_cast<int>(order.index % (kRows - kGroupToPop));
  const auto pillar = [&] {
    const int column = random.below(kColumns);
    const CellSet bottom = cell_at(column, random.below(kRows - distance));
    return std::vector{(bottom << distance) - bottom};
  };
  return aim(order, random, pillar, random.between(1, 3));
}

Board top_row_board(const Order& order, Random& random) {
  const bool pops_there = order.index % 2 == 0;
  const auto group = [&] {
    const int size = random.between(kGroupToPop, 7);
    return std::vector{blob(size, false, random, pops_there ? kTopRow : kWholeBoard)};
  };
  return aim(order, random, group, pops_there ? 0 : kRows);
}

Board rich_chain_board(const Order& order, Random& random) {
  while (true) {
    const int colours = random.between(std::min(3, order.colours), order.colours);
    const int clutter = random.below(4);
    Rewinder board;
    for (int column = 0; column < kColumns; ++column) {
      board.fill(column, random.between(0, clutter), colours, random);
    }
    const int wanted = random.between(2, 7);
    int steps = 0;
    while (steps < wanted && add_earlier_step(board, random.between(2, 4), colours, random))
      ++steps;
    if (steps >= 2) return in_any_colours(board.board(), random, ColourSet::first(order.colours));
  }
}

}  // namespace puyo
