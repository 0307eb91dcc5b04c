#include <fmt/format.h>
#include <gtest/gtest.h>

#include <mutex>

#include "base/text/ascii.h"
#include "diagnosis/repair/checking.h"
#include "diagnosis/repair/draft.h"
#include "diagnosis/repair/edit_list.h"
#include "diagnosis/repair/editing.h"
#include "diagnosis/repair/patch.h"
#include "diagnosis/repair/switched_source.h"
#include "engine/solvers/bfs.h"
#include "results/patch_lines.h"
#include "support/runners.h"

namespace puyo {
namespace {

const Editing& c_editing() { return *native_editing(*language_of(".c", built_in_languages())); }

struct Described {
  int parent;
  std::string_view kind_and_role;
  std::string_view text;  // its first place in the parent's
};

std::string describe(std::string_view source, const std::vector<Described>& nodes) {
  std::vector<std::size_t> starts;
  std::string lines;
  for (const auto& [parent, kind_and_role, text] : nodes) {
    const std::size_t start =
        starts.emplace_back(source.find(text, parent < 0 ? 0 : starts[parent]));
    lines += fmt::format("{} {} {} {} \n", parent, kind_and_role, start, start + text.size());
  }
  return lines;
}

class ALoop : public testing::Test {
 protected:
  static constexpr const char* kSource =
      "void f() {\n"
      "  while (i < 4)\n"
      "    fall();\n"
      "}\n";

  std::string edited(const Edit& edit) const {
    return replaced(kSource,
                    lay_out(edit, syntax_, c_editing()).value_or(std::vector<Replacement>()));
  }
  std::vector<std::string> all_edited() const {
    std::vector<std::string> sources;
    for (const Edit& edit : list_edits(syntax_, c_editing())) sources.push_back(edited(edit));
    return sources;
  }

  Syntax syntax_{kSource, kSource,
                 describe(kSource, {{-1, "other none", kSource},
                                    {0, "function none", trimmed(kSource)},
                                    {1, "block body", "{\n  while (i < 4)\n    fall();\n}"},
                                    {2, "loop none", "while (i < 4)\n    fall()"},
                                    {3, "binary test", "i < 4"},
                                    {4, "number none", "4"},
                                    {4, "name none", "i"},
                                    {3, "action body", "fall()"}})};
  const Node& loop_ = *syntax_.root().children[0]->children[0]->children[0];
  const Node& call_ = *loop_.children[1];
};

TEST_F(ALoop, HasItsSemicolonAndItsOperandsInOrder) {
  EXPECT_EQ(loop_.text, "while (i < 4)\n    fall();");
  const Node& test = *loop_.children[0];
  EXPECT_EQ(test.children.at(0)->text, "i");
  EXPECT_EQ(test.sign(), "<");
}

TEST_F(ALoop, GetsNoEditTwice) {
  const std::vector<std::string> sources = all_edited();
  EXPECT_EQ(std::set(sources.begin(), sources.end()).size(), sources.size());
  for (const char* wanted : {"void f() {\n  while (i <= 4)\n    fall();\n}\n",
                             "void f() {\n  while (i < 5)\n    fall();\n}\n", "void f() {\n}\n",
                             "void f() {\n  while (i < 4)\n    {}\n  fall();\n}\n"})
    EXPECT_EQ(std::count(sources.begin(), sources.end(), wanted), 1) << wanted;
}

TEST_F(ALoop, IsDeletedOnlyAfterSmallerChanges) {
  const std::vector<std::string> sources = all_edited();
  const auto deleted = std::ranges::find(sources, "void f() {\n}\n");
  ASSERT_NE(deleted, sources.end());
  EXPECT_LT(std::ranges::find(sources, "void f() {\n  while (i <= 4)\n    fall();\n}\n"), deleted);
}

TEST_F(ALoop, GainsBracesWithASecondStatement) {
  EXPECT_EQ(edited({0, {{Edit::Part::Kind::after, &call_, "break;"}}}),
            "void f() {\n  while (i < 4) {\n    fall();\n    break;\n  }\n}\n");
}

TEST_F(ALoop, BlamesACompileErrorOnTheEditOfThatLine) {
  const Edit sound{0, {{Edit::Part::Kind::removal, &call_}}};
  const Edit broken{0, {{Edit::Part::Kind::before, &loop_, "unknown();"}}};
  const SwitchedSource source = switch_in(std::array{&sound, &broken}, syntax_,
                                          c_editing().run_time_switch.value_or(Switch{}));
  const std::string above = source.text.substr(0, source.text.find("unknown"));
  const auto line = std::count(above.begin(), above.end(), '\n') + 1;
  EXPECT_EQ(blamed_edits(source, fmt::format("Main.c:{}:3: error: unknown\n", line), ".c"),
            std::set{2});
}

TEST(Syntax, LeavesOutNodesThatDoNotFitTheSource) {
  const Syntax syntax("a b", "a b",
                      "-1 other none 0 3\n0 name none 0 9\n7 name none 0 1\n0 name none 2 3\n"
                      "0 name none 2 3\nnonsense");
  ASSERT_EQ(syntax.root().children.size(), 1U);
  EXPECT_EQ(syntax.root().children[0]->text, "b");
}

TEST(Patch, KeepsTheUsersEncodingAndLineEnds) {
  const std::string source = "a = 1  # 가\r\nb = 2";
  const std::vector<Replacement> replacements{{4, 5, "7"}, {source.size(), source.size(), "\nc"}};
  EXPECT_EQ(replaced_in_bytes("a = 1  # \xB0\xA1\r\nb = 2", source, replacements),
            "a = 7  # \xB0\xA1\r\nb = 2\r\nc");
  EXPECT_EQ(replaced_in_bytes("\xEF\xBB\xBFx\n", "x\n", {{{0, 1, "y"}}}), "\xEF\xBB\xBFy\n");
}

TEST(Patch, LeavesWorkaroundsOut) {
  const std::string source = "open(\"/dev/stdin\", 1)\n";
  const std::string bytes = "open(\"in.txt\", 1)\n";
  const std::size_t one = source.rfind('1');
  EXPECT_EQ(replaced_in_bytes(bytes, source, {{{one, one + 1, "2"}}}), "open(\"in.txt\", 2)\n");
  EXPECT_EQ(replaced_in_bytes(bytes, source, {{{8, 9, "2"}}}), std::nullopt);
}

TEST(Patch, NamesAFileAsThePatchToolsReadIt) {
  EXPECT_EQ(patch_label('a', "./class/kim.c"), "a/class/kim.c");
  EXPECT_EQ(patch_label('b', "../Puyo Puyo.py"), "b/Puyo Puyo.py\t");
  EXPECT_EQ(patch_label('a', "/tmp/a\nb.c"), "\"a/a\\012b.c\"");
}

TEST(Patch, KnowsItsLines) {
  const Repair repair{{}, "--- a/x\n+++ b/x\n@@ -4,4 +4,5 @@\n a\n-b\n+c\n d\n+e\n f\n"};
  std::string lines;
  for (const auto& [sign, number, text] : patch_lines(repair))
    lines += fmt::format("{}{}{},", number, sign, text);
  EXPECT_EQ(lines, "4 a,5-b,5+c,6 d,6+e,7 f,");
}

TEST(UnseenBoards, AreDifferentSettledAndAsManyAsIsSaid) {
  std::mutex mutex;
  std::set<Board> asked;
  const Runner counting = runner([&](const Board& board) {
    const std::scoped_lock lock(mutex);
    EXPECT_TRUE(is_settled(board) && asked.insert(board).second);
    return saying(bfs::chains(board));
  });
  EXPECT_EQ(check_unseen_boards(counting, 1, {Board{}}, 1, Deadline::max()).passed, kUnseenBoards);
  EXPECT_EQ(asked.size(), kUnseenBoards);
  EXPECT_FALSE(asked.contains(Board{}));
}

TEST(UnseenBoards, ReachTheDeepestChains) {
  const Runner capped = runner(
      [](const Board& board) { return saying(std::min(bfs::chains(board), kMaxChains - 1)); });
  EXPECT_TRUE(check_unseen_boards(capped, 1, {}, 1, Deadline::max()).failed);
}

}  // namespace
}  // namespace puyo
