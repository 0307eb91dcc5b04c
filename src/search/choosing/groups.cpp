#include "search/choosing/groups.h"

#include <algorithm>

#include "search/generate/traits.h"

namespace puyo {
namespace {

struct Kind {
  std::string_view name;
  TraitIndex trait;
  int least;
  int least_steps = 0;
};

// A board goes to the last of these that it is, so that a hard case is in one group only.
// A fall shows in the count only if a step follows it.
constexpr std::array<Kind, 8> kKinds{{{"nothing pops", kNothingPops, 1},
                                      {"one step", kAnythingPops, 1},
                                      {"short chains", kChainLength, 2},
                                      {"several groups", kGroupsInAStep, 2},
                                      {"gravity", kGapsInAColumn, 2, 2},
                                      {"large groups", kGroupSize, 12},
                                      {"the top row", kTopRowPops, 1},
                                      {"long chains", kChainLength, 8}}};

}  // namespace

std::vector<BoardGroup> groups_by_play(std::span<const Board> boards) {
  std::vector<BoardGroup> groups;
  groups.reserve(kKinds.size());
  for (const Kind& kind : kKinds) groups.push_back({std::string(kind.name), {}});
  for (std::size_t index = 0; index < boards.size(); ++index) {
    const Measures measures = measure_traits(boards[index]);
    std::size_t kind = kKinds.size() - 1;
    while (measures[kKinds[kind].trait] < kKinds[kind].least ||
           measures[kChainLength] < kKinds[kind].least_steps)
      --kind;
    groups[kind].members.push_back(index);
  }
  std::erase_if(groups, [](const BoardGroup& group) { return group.members.empty(); });
  return groups;
}

}  // namespace puyo
