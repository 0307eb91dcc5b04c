#include "search/choosing/groups.h"

#include "support/boards.h"

namespace puyo {
namespace {

using Names = std::vector<std::string>;

// Each file holds the sample.
Names groups_of(const Names& files, const Names& folders) {
  BoardSet set{std::vector(files.size(), sample_board()), files};
  for (std::size_t file = 0; file < files.size(); ++file) set.origins.push_back({file, 1});
  Names names;
  for (const BoardGroup& group : groups_for_marks(set, folders)) names.push_back(group.name);
  return names;
}

TEST(GroupsForMarks, AreTheSubfoldersIfThereAreAny) {
  EXPECT_EQ(groups_of({"a/easy/1.in", "a/2.in", "./a/hard/deep/3.in"}, {"a/"}),
            (Names{"easy", "other boards", "hard"}));
}

TEST(GroupsForMarks, DoNotDependOnWhereTheFoldersLie) {
  const Names by_play{"short chains"};
  EXPECT_EQ(groups_of({"a/1.in", "b/1.in"}, {"a", "b"}), by_play);
  EXPECT_EQ(groups_of({"../a/1.in", "b/1.in"}, {"../a", "b"}), by_play);
}

}  // namespace
}  // namespace puyo
