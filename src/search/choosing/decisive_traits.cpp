#include "search/choosing/decisive_traits.h"

#include <algorithm>
#include <cstdlib>
#include <initializer_list>
#include <optional>
#include <set>

#include "engine/solvers/bfs.h"
#include "search/generate/edits.h"
#include "search/generate/traits.h"

namespace puyo {
namespace {

enum Detail {
  kMeasure,
  kChainAndLeftovers,
  kSmallBoard,
  kShapeAtPosition,
  kShape,
  kSize,
  kColourAtCell,
  kNthOfGroups,
  kGroupInStep,
  kCellErased,
  kJoin,
  kSmallGroupStays,
  kApartBy,
  kColoursDiffer,
  kColumnGaps,
  kColumnDistance,
  kPuyoLeaves,
  kPuyoArrives,
  kPuyoDistance,
  kPuyoStays,
};

Board erased(Board board, const Group& cells) {
  for (const int cell : cells) board[cell] = Cell::empty;
  return board;
}

class Probe {
 public:
  explicit Probe(const Board& board) : trace_(bfs::trace(board)) {}

  std::vector<std::uint32_t> run() {
    const Measures measures = measure_traits(trace_);
    for (int trait = 0; trait < kTraitCount; ++trait) note({kMeasure, trait, measures[trait]});
    note({kChainAndLeftovers, trace_.chains(), measures[kBoardEndsEmpty]});
    for (int column = 0; column < kColumns && measures[kPuyoCount] <= 8; ++column) {
      if (trace_.start.at(kRows - 1, column) == Cell::empty) continue;
      note({kSmallBoard, measures[kPuyoCount], trace_.chains(), column, measures[kColumnHeight]});
    }
    for (step_ = 0; step_ <= trace_.chains(); ++step_) probe_step();
    return {found_.begin(), found_.end()};
  }

 private:
  void note(std::initializer_list<int> detail) {
    std::uint32_t hash = 2'166'136'261;
    for (const int part : detail)
      hash = (hash ^ static_cast<std::uint32_t>(part)) * 16'777'619 + (hash >> 15);
    found_.insert(hash);
  }

  // State left over from an earlier step is a mistake of its own, so later steps count apart.
  int later() const { return step_ > 0 ? 1 : 0; }
  const Board& before() const { return trace_.before(step_); }
  const Board& popped() const {
    return step_ < trace_.chains() ? trace_.steps[step_].popped : before();
  }

  bool fall_matters(const Board& fallen) const {
    return step_ + 1 + bfs::chains(fallen) != trace_.chains();
  }
  bool pop_matters(const Board& wrongly_popped) const {
    if (wrongly_popped == popped()) return false;
    return wrongly_popped == before() || fall_matters(settled(wrongly_popped));
  }
  bool keeping_matters(const Group& cells) const {
    Board board = popped();
    for (const int cell : cells) board[cell] = before()[cell];
    return pop_matters(board);
  }

  void probe_step() {
    const std::vector<Group> groups = find_groups(before());
    const auto pops = [](const Group& group) { return group.size() >= kGroupToPop; };
    const auto popping = static_cast<int>(std::count_if(groups.begin(), groups.end(), pops));
    int nth = 0;
    for (const Group& group : groups) {
      if (pops(group)) {
        probe_popping(group, nth++, popping);
      } else if (step_ < 2 && (group.size() == 3 || popping > 0) &&
                 pop_matters(erased(popped(), group))) {
        for (const int cell : group) note({kSmallGroupStays, static_cast<int>(group.size()), cell});
      }
    }
    if (step_ < 2) probe_false_joins(groups);
    for (int column = 0; column < kColumns && popping > 0; ++column) probe_column(column);
  }

  void probe_popping(const Group& group, int nth, int of) {
    const auto size = static_cast<int>(group.size());
    if (keeping_matters(group)) {
      int shape = 0;
      for (const int cell : group) {
        shape = shape * 31 % 1'000'003 + (cell / kColumns - group[0] / kColumns) * 12 +
                cell % kColumns - group[0] % kColumns;
        note({kColourAtCell, static_cast<int>(before()[cell]), cell});
      }
      if (size == kGroupToPop) note({kShapeAtPosition, shape, group[0]});
      if (size <= 6) note({kShape, shape, size == 6 ? 0 : later()});
      note({kSize, size, later()});
      note({kNthOfGroups, nth, of});
      note({kGroupInStep, step_, std::min(of, 3)});
    }
    for (const int cell : group) {
      if (keeping_matters({cell})) note({kCellErased, cell, later()});
      for (const int next : neighbours(cell)) {
        if (size > 8 || before()[next] != before()[cell]) continue;
        if (keeping_matters(cut_off(group, cell, next))) note({kJoin, cell, next, later()});
      }
    }
  }

  // What would not pop if the search could not go from `from` to `to`.
  static Group cut_off(const Group& group, int from, int to) {
    Group reached{group[0]};
    const auto has = [](const Group& cells, int cell) {
      return std::count(cells.begin(), cells.end(), cell) > 0;
    };
    for (std::size_t head = 0; head < reached.size(); ++head) {
      for (const int next : neighbours(reached[head])) {
        if (has(group, next) && !has(reached, next) && (reached[head] != from || next != to))
          reached.push_back(next);
      }
    }
    Group rest = group;
    if (reached.size() >= kGroupToPop)
      std::erase_if(rest, [&](int cell) { return has(reached, cell); });
    return rest;
  }

  // The slips of index arithmetic: a corner, a jump of two, or the far side of the board.
  void probe_false_joins(const std::vector<Group>& groups) {
    for (const Group& first : groups) {
      for (const Group& second : groups) {
        const bool both_pop = std::min(first.size(), second.size()) >= kGroupToPop;
        if (first[0] >= second[0] || first.size() + second.size() < kGroupToPop || both_pop)
          continue;
        probe_false_join(first, second);
      }
    }
  }

  void probe_false_join(const Group& first, const Group& second) {
    const auto first_colour = static_cast<int>(before()[first[0]]);
    const auto second_colour = static_cast<int>(before()[second[0]]);
    std::optional<bool> matters;
    for (const int a : first) {
      for (const int b : second) {
        const int down = b / kColumns - a / kColumns;
        const int right = b % kColumns - a % kColumns;
        const bool near = (std::abs(down) <= 2 || std::abs(down) == kRows - 1) &&
                          (std::abs(right) <= 2 || std::abs(right) == kColumns - 1);
        if (first_colour == second_colour ? !near : std::abs(down) + std::abs(right) != 1) continue;
        if (!matters) matters = pop_matters(erased(erased(popped(), first), second));
        if (!*matters) return;
        if (first_colour == second_colour) {
          note({kApartBy, down, right, a / kColumns / 4});
        } else {
          note({kColoursDiffer, first_colour, second_colour, down, right});
        }
      }
    }
  }

  void probe_column(int column) {
    const Board& fallen = trace_.steps[step_].fallen;
    const ColumnFall fall = measure_fall(popped(), column);
    Board stuck = fallen;
    for (int row = 0; row < kRows; ++row) stuck.at(row, column) = popped().at(row, column);
    if (fall.distance > 0 && fall_matters(stuck)) {
      note({kColumnGaps, column, fall.gaps, later()});
      note({kColumnDistance, column, fall.distance, later()});
    }
    int distance = 0;
    for (int row = kRows - 1; row >= 0; --row) {
      const Cell puyo = popped().at(row, column);
      if (puyo == Cell::empty) {
        ++distance;
        continue;
      }
      Board lost = fallen;
      lost.at(row + distance, column) = Cell::empty;
      if (fall_matters(lost)) {
        note({distance == 0 ? kPuyoStays : kPuyoArrives, row + distance, column, later()});
        note({kPuyoDistance, row, distance});
      }
      Board copied = fallen;
      copied.at(row, column) = puyo;
      if (copied != fallen && fall_matters(copied)) note({kPuyoLeaves, row, column, later()});
    }
  }

  Trace trace_;
  int step_ = 0;
  std::set<std::uint32_t> found_;
};

}  // namespace

std::vector<std::uint32_t> decisive_traits(const Board& board) { return Probe(board).run(); }

}  // namespace puyo
