#include <gtest/gtest.h>

#include "programs/languages/jvm/main_class.h"
#include "programs/languages/source_text.h"
#include "programs/running/outcome.h"

namespace puyo {
namespace {

const Language& language(const char* extension) {
  return *language_of(extension, built_in_languages());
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
