#include <gtest/gtest.h>

#include "base/text/errors.h"
#include "base/text/wording.h"
#include "judge/grading/intake.h"
#include "judge/submissions/notebook.h"
#include "judge/submissions/post.h"
#include "support/finding.h"

namespace puyo {
namespace {

// Each submission as "path: the paths of the files that it needs".
Words projects_in(const Files& files, const Selection& selection = {{""}}) {
  Words projects;
  for (const Submission& one : Folder(files).find(selection)) {
    Words needs;
    for (const Companion& other : one.companions) needs.push_back(other.path);
    projects.push_back(one.path + ": " + joined(needs, " "));
  }
  return projects;
}

constexpr const char* kPlainC = "int main(void) { return 0; }";
constexpr const char* kPlainPython = "print(input())";

TEST(Projects, TheCompilerSaysWhatIsIncluded) {
  EXPECT_EQ(projects_in({{"a.c", "#include \"my board.h\"\n#if 0\n#include \"old.h\"\n#endif\n"},
                         {"include/my board.h", "#include \"cells.c\""},
                         {"include/cells.c", "int cells;"},
                         {"old.h", ""}}),
            (Words{"a.c: include/cells.c include/my board.h"}));
}

TEST(Projects, SymbolsSayWhatIsLinked) {
  const Files files{
      {"main.cpp", "extern int steps; int pop(int); auto main() -> int { return pop(steps); }"},
      {"pop.cpp", "int fall(); int pop(int) { return fall(); }"},
      {"src/fall.cpp", "int fall() { return 0; }"},
      {"steps.cpp", "int steps;"},
      {"other.cpp", "int pop(char) { return 1; }"}};
  EXPECT_EQ(projects_in(files), (Words{"main.cpp: pop.cpp src/fall.cpp steps.cpp", "other.cpp: "}));
}

TEST(Projects, AUnitThatDoesNotCompileComesAlongOnlyIfItIsMissed) {
  EXPECT_EQ(projects_in({{"a.c", "int pop(void); int main(void) { return pop(); }"},
                         {"b.c", "int pop(void) { oops }"},
                         {"c.c", "int fall(void) { oops }"}}),
            (Words{"a.c: b.c", "c.c: "}));
}

TEST(Projects, NoSolutionIsPartOfAnothersUnlessTheyAreOneStudents) {
  const Files files{{"a.c", "#include \"b.c\""},
                    {"b.c", kPlainC},
                    {"c.py", "import d"},
                    {"d.py", "class Game:\n  def run(self): print(input())\nGame().run()"}};
  EXPECT_EQ(projects_in(files), (Words{"a.c: ", "b.c: ", "c.py: ", "d.py: "}));
  Files owned;
  for (const auto& [name, text] : files) owned["k/" + name] = text;
  owned["l/a.c"] = "#include \"../k/b.c\"";
  EXPECT_EQ(projects_in(owned, {.paths = {""}, .layout = "folders"}),
            (Words{"k/a.c: k/b.c", "k/b.c: ", "k/c.py: k/d.py", "k/d.py: ", "l/a.c: "}));
}

TEST(Projects, ALinkDoesNotLeadOutOfTheHome) {
  Folder folder(
      {{"k/a.c", "#include \"up/b.h\"\n#include \"c.h\""}, {"l/b.h", ""}, {"l/b.c", kPlainC}});
  std::filesystem::create_symlink("../l", folder.path() / "k/up");
  std::filesystem::create_symlink("../l/b.h", folder.path() / "k/c.h");
  EXPECT_TRUE(folder.find({.paths = {""}, .layout = "folders"}).at(0).companions.empty());
}

TEST(Projects, PythonSaysWhatIsImported) {
  const Files files{{"main.py", "import heapq, show\nfrom game import (\n  rules)\n'import old'"},
                    {"game/__init__.py", ""},
                    {"game/rules.py", "from .cells import *"},
                    {"game/cells.py", ""},
                    {"heapq.py", ""},
                    {"old.py", ""},
                    {"show.py", "SIDES = list('NESW')\ndef echo(): print(input())"}};
  EXPECT_EQ(projects_in(files),
            (Words{"heapq.py: ", "main.py: game/__init__.py game/cells.py game/rules.py show.py",
                   "old.py: "}));
}

TEST(Projects, JavacSaysWhichClassesAreUsed) {
  const Files files{{"Main.java",
                     "package app; public class Puyo { static int Old; static Grid grid;"
                     "  public static void main(String[] words) {} }"},
                    {"Grid.java", "package app; class Grid {}"},
                    {"Old.java", "package app; class Old { oops }"}};
  EXPECT_EQ(projects_in(files), (Words{"Main.java: Grid.java", "Old.java: "}));
}

TEST(Projects, RustcSaysWhichModulesAreUsed) {
  if (!find_on_path("rustc")) GTEST_SKIP() << "scripts/test-languages installs rustc";
  EXPECT_EQ(projects_in({{"main.rs", "mod game; fn main() { let old = 0; }"},
                         {"game.rs", "mod rules;"},
                         {"game/rules.rs", ""},
                         {"old.rs", ""}}),
            (Words{"main.rs: game/rules.rs game.rs", "old.rs: "}));
}

TEST(Projects, ANamedHelperStandsForItsSolutions) {
  const Files files{
      {"include/a.h", ""},   {"src/a.c", "#include \"a.h\""},  {"src/b.c", kPlainC},
      {"game/rules.py", ""}, {"main.py", "import game.rules"}, {"other.py", kPlainPython}};
  EXPECT_EQ(projects_in(files, {{"include/a.h", "game/rules.py", "main.py", "other.py"}}),
            (Words{"src/a.c: include/a.h", "main.py: game/rules.py", "other.py: "}));
}

TEST(Projects, NothingIsAskedAboutOneFileSolutions) {
  const Folder folder({{"a.c", "#include <stdio.h>\nint main(void) { int b; }"},
                       {"b.c", kPlainC},
                       {"c.c", "void exercise(void) {}"},
                       {"A.java", "class A { class Pair {} void main() { int B; } }"},
                       {"B.java", "class B { void main() {} }"},
                       {"Pair.java", "class Pair {}"},
                       {"a.py", "import sys\nb = input()"},
                       {"b.py", kPlainPython}});
  // A tool that was asked would be looked for, and this is how its place would be found.
  const Path mark = folder.path() / "asked";
  std::vector<Language> languages = built_in_languages();
  for (Language& row : languages) {
    if (!row.build.empty()) row.locate[row.build[0]] = {"touch", mark};
  }
  Builder builder({.languages = languages, .conditions = {}});
  std::vector<Note> notes;
  EXPECT_EQ(find_submissions(builder, {{folder.path()}}, notes).size(), 8);
  EXPECT_FALSE(std::filesystem::exists(mark));
  builder.toolchain("c");
  EXPECT_TRUE(std::filesystem::exists(mark));
}

TEST(Posts, OnlyFencedProgramsCountAndKeepTheirLines) {
  const auto found = Folder(Files{{"a.md",
                                   "    int main() {}\n\n"
                                   "> ```c\n> int main() {}\n> ```\n"
                                   "```c\nvoid fall() {}\n```\n"
                                   "1. Or:\n\n   ~~~\n   def main(): print(input())\n   main()\n"}})
                         .find({{"a.md"}});
  ASSERT_EQ(found.size(), 2);
  EXPECT_EQ(found[0].bytes, "\n\n\nint main() {}\n");
  EXPECT_EQ(found[1].language, "python");
}

TEST(Posts, ACarriageReturnEndsALine) {
  const auto found =
      Folder(Files{{"a.md", "One\rTwo\r\n```c\nint main() {}\n```"}}).find({{"a.md"}});
  EXPECT_EQ(found.at(0).bytes, "\n\n\nint main() {}\n");
}

TEST(Posts, AnIndentedBlockMayHoldAFence) {
  EXPECT_TRUE(fenced_blocks("    // ~~~ Puyo ~~~\n    int main() {}\n").empty());
}

TEST(Posts, TooManyBlocksAreRefused) {
  std::string post = "```c\nint main() {}\n```\n";
  for (int block = 0; block < 10'000; ++block) post += "```sh\n```\n";
  EXPECT_THROW(Folder(Files{{"a.md", post}}).find({{"a.md"}}), InputError);
}

TEST(Posts, ABlocksLinesAreInTheDocument) {
  for (const auto& [file, path] :
       {std::pair("a.md", "a.md#2"), {"puyo", "puyo#2"}, {"a#2", "a#2"}}) {
    Intake intake;
    intake.submission = {file, path, std::nullopt, "c"};
    EXPECT_EQ(intake.path_of(""), file);
  }
}

Notebook notebook_of(const Words& cells_as_json) {
  Words cells;
  for (const std::string& cell : cells_as_json)
    cells.push_back(R"({"cell_type": "code", "source": ")" + cell + "\"}");
  return read_notebook(JsonDocument("a.ipynb", R"({"cells": [)" + joined(cells) + "]}"));
}

TEST(Notebooks, MagicsGoAndTheirStatementsStay) {
  EXPECT_EQ(
      notebook_of({R"(%%time\nif a:\n  !pip list\n  %time b = f()\nc = %time g()\nd = !ls\nd?)",
                   R"(%%bash\necho ')", "%timeit f()"})
          .code,
      "# %%time\nif a:\n  pass  #   !pip list\n  b = f()\nc = g()\nd = []  # d = !ls\n# d?\n"
      "# %%bash\n# echo '\n# %timeit f()\n");
}

TEST(Notebooks, PythonThatLooksLikeAMagicStays) {
  EXPECT_EQ(
      notebook_of({R"(a = (1  # )\n% 2\n!= 3)\nb = '''\n!x\n'''\nc = 1 \\\n% 2\nd %= 2\ne != 1)"})
          .code,
      "a = (1  # )\n% 2\n!= 3)\nb = '''\n!x\n'''\nc = 1 \\\n% 2\nd %= 2\ne != 1\n");
}

TEST(Notebooks, WrittenFilesAreKeptApart) {
  const Notebook notebook =
      notebook_of({R"(%%writefile a.c\nint a;)", R"(%%writefile -a a.c\nint b;)"});
  EXPECT_EQ(notebook.files, (Files{{"a.c", "int a;\nint b;\n"}}));
}

}  // namespace
}  // namespace puyo
