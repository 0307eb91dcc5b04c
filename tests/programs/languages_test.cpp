#include <gtest/gtest.h>

#include "base/os/scratch_folder.h"
#include "base/text/errors.h"
#include "programs/languages/jvm/main_class.h"
#include "programs/languages/manifest.h"
#include "programs/languages/project.h"
#include "programs/languages/source_text.h"
#include "programs/running/outcome.h"

namespace puyo {
namespace {

const Language& language(const char* extension) {
  return *language_of(extension, built_in_languages());
}

Language configured(const std::string& row) {
  const ScratchFolder folder;
  write_file(folder.path() / "config.json", R"({"languages": {)" + row + "}}");
  return load_languages(folder.path() / "config.json")[0];
}

TEST(Config, ARowThatCouldNotWorkIsRefusedByItsField) {
  const std::map<std::string, std::string> causes{
      {R"("c": {"varied": ["A=1", "LUCK"]})", "languages.c.varied[1] must be NAME=value"},
      {R"("c": {"environment": ["=1"]})", "languages.c.environment[0] must be NAME=value"},
      {R"("c": {"extensions": ["rb"]})", "languages.c.extensions[0] must start with a dot"},
      {R"("c": {"build": [""]})", "languages.c.build must start with a program's name"},
      {R"("c": {"source": ".."})", "languages.c.source must be a plain file name"},
      {R"("": {"extensions": [".rb"], "run": ["ruby"]})", "without a name"}};
  for (const auto& [row, cause] : causes) {
    try {
      configured(row);
      ADD_FAILURE() << row;
    } catch (const InputError& error) {
      EXPECT_NE(std::string(error.what()).find(cause), std::string::npos) << error.what();
    }
  }
}

TEST(Config, AnExtensionInCapitalsTakesWhatNoOtherRowHas) {
  std::vector<Language> rows{configured(R"("r": {"extensions": [".R", ".C"], "run": ["r"]})")};
  rows.push_back(*language_of(".c", built_in_languages()));
  EXPECT_EQ(language_of(".r", rows), rows.data());
  EXPECT_EQ(language_of(".c", rows), &rows[1]);
}

TEST(Places, ALineThatNoReportCouldHoldIsNone) {
  const Language& c = *language_of(".c", built_in_languages());
  EXPECT_EQ(own_place({"c", ""}, c, c.source + ":7").line, 7);
  EXPECT_EQ(own_place({"c", ""}, c, c.source + ":2000000000").line, 0);
}

TEST(Config, ARowWithoutABuildHasNoCompilerToGiveFlagsTo) {
  EXPECT_EQ(configured(R"("c": {"build": []})").family->name, "other");
  EXPECT_EQ(configured(R"("python": {"build": []})").family->name, "python");
}

TEST(Manifest, NoticesAChangeToWhatTheCompilerRead) {
  const ScratchFolder cache;
  const ScratchFolder build(cache.path());
  const ScratchFolder system;
  write_file(system.path() / "a b.h", "1");
  write_file(build.path() / "headers.read", "Main.o: " + system.path().native() + "/a\\ b.h\n");
  write_manifest(build.path(), std::filesystem::file_time_type::max());
  EXPECT_TRUE(is_whole_and_current(build.path()));
  write_file(system.path() / "a b.h", "22");
  EXPECT_FALSE(is_whole_and_current(build.path()));
}

TEST(Scanning, BlanksCommentsAndLiteralsByFamily) {
  EXPECT_EQ(scan_source("a/*b*/'c'//d\n#e", language(".c")).code, "a           \n#e");
  EXPECT_EQ(scan_source("a//b#c\n'''\n'''d", language(".py")).code, "a//b  \n   \n   d");
}

TEST(Java, TheFileIsNamedAfterThePublicTopLevelType) {
  EXPECT_EQ(find_public_type("class A { public class B {} } public final class 풀이 {}"), "풀이");
  EXPECT_EQ(find_public_type("class A { public class B {} }"), std::nullopt);
}

TEST(Commands, OnlyKnownNamesAreReplacedAndOnlyOnce) {
  EXPECT_EQ(Toolchain{}.command({"{a}/{b}", "{ print }", "{{a}}", "{}", "}{"},
                                {{"a", "{b}"}, {"b", "2"}}),
            (Words{"{b}/2", "{ print }", "{{b}}", "{}", "}{"}));
}

TEST(Output, TheAnswerIsOneWordComparedAsBytes) {
  EXPECT_EQ(read_answer(" 3\r\n", AnswerPlace::alone), 3);
  for (const char* other : {"03", "+3", "3 3", "", "3.0"})
    EXPECT_FALSE(read_answer(other, AnswerPlace::alone)) << other;
  EXPECT_FALSE(read_answer("0.3", AnswerPlace::last_number));
  EXPECT_EQ(read_answer("1 2", AnswerPlace::last_word), 2);
}

TEST(Output, ARunThatWeLetGoOnIsStillOverItsLimit) {
  puyo::Run run;
  run.output = "3";
  run.code = 1;
  EXPECT_EQ(outcome_of(run, {}, {}).cause, (Cause{Cause::Kind::exit_code, 1}));
  run.seconds = 1.2;
  EXPECT_EQ(outcome_of(run, {}, {}).kind, Outcome::Kind::time_limit);
}

}  // namespace
}  // namespace puyo
