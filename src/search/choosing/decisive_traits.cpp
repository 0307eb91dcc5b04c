#include "search/choosing/decisive_traits.h"

#include <algorithm>
#include <cstdlib>
#include <initializer_list>
#include <optional>

#include "engine/simd/packing.h"
#include "engine/solvers/bfs.h"
#include "engine/solvers/simd_kernel.h"
#include "search/generate/edits.h"
#include "search/generate/traits.h"

namespace puyo {
namespace {

// These bound the slips that are played for a board, and the details that a suite has to cover.
constexpr int kSmallBoardPuyos = 2 * kGroupToPop;
constexpr int kStepsWithFalsePops = 2;  // the first, and one that follows a fall
constexpr int kLargestShape = 6;        // a larger group counts by its size alone
constexpr int kLargestCutGroup = 8;
constexpr int kManyGroups = 3;  // in a step; more count as so many
constexpr int kBandRows = 4;    // a false join counts once in each band of rows

// Of one column of a board whose groups have just popped.
struct ColumnFall {
  int gaps = 0;      // runs of holes under a puyo
  int distance = 0;  // that the top puyo falls
};

ColumnFall measure_fall(const Board& popped, int column) {
  ColumnFall fall;
  bool under_puyo = false;
  for (int row = 0; row < kRows; ++row) {
    if (popped.at(row, column) != Cell::empty) {
      under_puyo = true;
    } else if (under_puyo) {
      ++fall.distance;
      fall.gaps += popped.at(row - 1, column) != Cell::empty ? 1 : 0;
    }
  }
  return fall;
}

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

// Boards as one slip would leave them. A board has hundreds, so the kernel plays them together.
class Slips {
 public:
  // Returns its index.
  int add(const Board& board, int right_chains) {
    boards_.push_back(board);
    right_chains_.push_back(right_chains);
    return static_cast<int>(boards_.size()) - 1;
  }

  void play(bool falls_first) {
    static const SimdTarget kTarget = best_target();
    // Only whole vectors are packed quickly.
    while (boards_.size() % PackedBoards::kTileBoards != 0) boards_.emplace_back();
    PackedBoards packed;
    simd::pack(kTarget, std::as_bytes(std::span(boards_)), packed);
    if (falls_first) simd::apply(kTarget, simd::Part::fall, packed);
    chains_.resize(boards_.size());
    simd::play(kTarget, packed, chains_);
  }

  bool changes_the_count(int index) const { return chains_[index] != right_chains_[index]; }

 private:
  std::vector<Board> boards_;
  std::vector<int> right_chains_;
  std::vector<std::uint8_t> chains_;
};

// Whether a slip changes the count: known at once, or when the slips have been played.
struct Matters {
  const Slips* slips = nullptr;
  int index = 0;
  bool known = false;

  bool is_possible() const { return slips != nullptr || known; }
  bool is_so() const { return slips != nullptr ? slips->changes_the_count(index) : known; }
};
constexpr Matters kAlways{.known = true};

class Probe {
 public:
  explicit Probe(const Board& board) : trace_(bfs::trace(board)) {}

  std::vector<std::uint32_t> run() {
    const Measures measures = measure_traits(trace_.start);
    for (int trait = 0; trait < kTraitCount; ++trait)
      note(kAlways, {kMeasure, trait, measures[trait]});
    note(kAlways, {kChainAndLeftovers, trace_.chains(), measures[kBoardEndsEmpty]});
    for (int column = 0; column < kColumns && measures[kPuyoCount] <= kSmallBoardPuyos; ++column) {
      if (trace_.start.at(kRows - 1, column) == Cell::empty) continue;
      note(kAlways,
           {kSmallBoard, measures[kPuyoCount], trace_.chains(), column, measures[kColumnHeight]});
    }
    for (step_ = 0; step_ <= trace_.chains(); ++step_) probe_step();
    wrong_pops_.play(/*falls_first=*/true);
    wrong_falls_.play(/*falls_first=*/false);
    std::vector<std::uint32_t> found;
    for (const auto& [matters, hash] : notes_) {
      if (matters.is_so()) found.push_back(hash);
    }
    std::ranges::sort(found);
    return {found.begin(), std::unique(found.begin(), found.end())};
  }

 private:
  void note(const Matters& matters, std::initializer_list<int> detail) {
    if (!matters.is_possible()) return;
    std::uint32_t hash = 2'166'136'261;  // after FNV-1a
    for (const int part : detail)
      hash = (hash ^ static_cast<std::uint32_t>(part)) * 16'777'619 + (hash >> 15);
    notes_.emplace_back(matters, hash);
  }

  // State left over from an earlier step is a mistake of its own, so later steps count apart.
  int later() const { return step_ > 0 ? 1 : 0; }
  const Board& before() const { return trace_.before(step_); }
  const Board& popped() const {
    return step_ < trace_.chains() ? trace_.steps[step_].popped : before();
  }

  int steps_left() const { return trace_.chains() - step_ - 1; }
  Matters fall_matters(const Board& fallen) {
    return {&wrong_falls_, wrong_falls_.add(fallen, steps_left())};
  }
  Matters pop_matters(const Board& wrongly_popped) {
    if (wrongly_popped == popped()) return {};
    if (wrongly_popped == before()) return kAlways;
    return {&wrong_pops_, wrong_pops_.add(wrongly_popped, steps_left())};
  }
  Matters keeping_matters(std::span<const int> cells) {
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
      } else if (step_ < kStepsWithFalsePops && (group.size() == kGroupToPop - 1 || popping > 0)) {
        const Matters erasing = pop_matters(erased(popped(), group));
        for (const int cell : group)
          note(erasing, {kSmallGroupStays, static_cast<int>(group.size()), cell});
      }
    }
    if (step_ < kStepsWithFalsePops) probe_false_joins(groups);
    for (int column = 0; column < kColumns && popping > 0; ++column) probe_column(column);
  }

  void probe_popping(const Group& group, int nth, int of) {
    const auto size = static_cast<int>(group.size());
    const Matters keeping = keeping_matters(group);
    int shape = 0;  // a hash, the same wherever the group lies
    for (const int cell : group) {
      shape = shape * 31 % 1'000'003 + (cell / kColumns - group[0] / kColumns) * 12 +
              cell % kColumns - group[0] % kColumns;
      note(keeping, {kColourAtCell, static_cast<int>(before()[cell]), cell});
    }
    if (size == kGroupToPop) note(keeping, {kShapeAtPosition, shape, group[0]});
    if (size <= kLargestShape) note(keeping, {kShape, shape, size == kLargestShape ? 0 : later()});
    note(keeping, {kSize, size, later()});
    note(keeping, {kNthOfGroups, nth, of});
    note(keeping, {kGroupInStep, step_, std::min(of, kManyGroups)});
    for (const int cell : group) {
      note(keeping_matters({&cell, 1}), {kCellErased, cell, later()});
      for (const int next : neighbours(cell)) {
        if (size > kLargestCutGroup || before()[next] != before()[cell]) continue;
        const Board cut = popped_with_cut(group, cell, next);
        note(cut[group[0]] == Cell::empty ? pop_matters(cut) : keeping,
             {kJoin, cell, next, later()});
      }
    }
  }

  // What the pop would leave if the group's search could not go from `from` to `to`.
  Board popped_with_cut(const Group& group, int from, int to) const {
    const Cell colour = before()[group[0]];
    Board board = popped();
    for (const int cell : group) board[cell] = colour;
    const Board kept = board;
    std::array<int, kCells> reached;
    int size = 0;
    reached[size++] = group[0];
    board[group[0]] = Cell::empty;
    for (int head = 0; head < size; ++head) {
      for (const int next : neighbours(reached[head])) {
        if (board[next] != colour || (reached[head] == from && next == to)) continue;
        board[next] = Cell::empty;
        reached[size++] = next;
      }
    }
    return size >= kGroupToPop ? board : kept;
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
    std::optional<Matters> matters;
    for (const int a : first) {
      for (const int b : second) {
        const int down = b / kColumns - a / kColumns;
        const int right = b % kColumns - a % kColumns;
        const bool near = (std::abs(down) <= 2 || std::abs(down) == kRows - 1) &&
                          (std::abs(right) <= 2 || std::abs(right) == kColumns - 1);
        if (first_colour == second_colour ? !near : std::abs(down) + std::abs(right) != 1) continue;
        if (!matters) matters = pop_matters(erased(erased(popped(), first), second));
        if (first_colour == second_colour) {
          note(*matters, {kApartBy, down, right, a / kColumns / kBandRows});
        } else {
          note(*matters, {kColoursDiffer, first_colour, second_colour, down, right});
        }
      }
    }
  }

  void probe_column(int column) {
    const Board& fallen = trace_.steps[step_].fallen;
    const ColumnFall fall = measure_fall(popped(), column);
    Board stuck = fallen;
    for (int row = 0; row < kRows; ++row) stuck.at(row, column) = popped().at(row, column);
    if (fall.distance > 0) {
      const Matters sticking = fall_matters(stuck);
      note(sticking, {kColumnGaps, column, fall.gaps, later()});
      note(sticking, {kColumnDistance, column, fall.distance, later()});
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
      const Matters losing = fall_matters(lost);
      note(losing, {distance == 0 ? kPuyoStays : kPuyoArrives, row + distance, column, later()});
      note(losing, {kPuyoDistance, row, distance});
      Board copied = fallen;
      copied.at(row, column) = puyo;
      if (copied != fallen) note(fall_matters(copied), {kPuyoLeaves, row, column, later()});
    }
  }

  Trace trace_;
  int step_ = 0;
  Slips wrong_pops_;
  Slips wrong_falls_;
  std::vector<std::pair<Matters, std::uint32_t>> notes_;
};

}  // namespace

std::vector<std::uint32_t> decisive_traits(const Board& board) { return Probe(board).run(); }

}  // namespace puyo
