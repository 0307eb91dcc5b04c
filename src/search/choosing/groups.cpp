#include "search/choosing/groups.h"

#include <algorithm>
#include <filesystem>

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

constexpr const char* kInNoSubfolder = "other boards";

std::string subfolder_of(const std::string& file, const std::vector<std::string>& paths) {
  // Among relative paths, "b/1.in" would seem to lie under "../a".
  const auto whole = [](const std::string& path) {
    return std::filesystem::absolute(path).lexically_normal();
  };
  for (const std::string& folder : paths) {
    const std::filesystem::path below = whole(file).lexically_relative(whole(folder));
    if (below.has_parent_path() && *below.begin() != "..") return *below.begin();
  }
  return kInNoSubfolder;
}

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

std::vector<BoardGroup> groups_for_marks(const BoardSet& set,
                                         const std::vector<std::string>& paths) {
  std::vector<BoardGroup> groups;
  std::size_t current = 0;
  for (std::size_t index = 0; index < set.origins.size(); ++index) {
    const std::size_t file = set.origins[index].file;
    if (index == 0 || file != set.origins[index - 1].file) {
      const std::string name = subfolder_of(set.files[file], paths);
      current = std::ranges::find(groups, name, &BoardGroup::name) - groups.begin();
      if (current == groups.size()) groups.push_back({name, {}});
    }
    groups[current].members.push_back(index);
  }
  const auto is_subfolder = [](const BoardGroup& group) { return group.name != kInNoSubfolder; };
  return std::ranges::any_of(groups, is_subfolder) ? groups : groups_by_play(set.boards);
}

}  // namespace puyo
