#include "cli/board_groups.h"

#include <algorithm>

#include "base/os/files.h"
#include "search/choosing/groups.h"

namespace puyo {
namespace {

constexpr const char* kInNoSubfolder = "other boards";

std::string subfolder_of(const Path& file, const std::vector<std::string>& paths) {
  for (const std::string& folder : paths) {
    const Path below = file.lexically_normal().lexically_relative(Path(folder).lexically_normal());
    if (below.has_parent_path() && *below.begin() != "..") return *below.begin();
  }
  return kInNoSubfolder;
}

}  // namespace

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
  const bool has_subfolders =
      groups.size() > 1 || (groups.size() == 1 && groups[0].name != kInNoSubfolder);
  return has_subfolders ? groups : groups_by_play(set.boards);
}

}  // namespace puyo
