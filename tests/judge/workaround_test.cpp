#include "base/text/ascii.h"
#include "judge/lenient/choice.h"
#include "programs/running/outcome.h"
#include "support/runners.h"

namespace puyo {
namespace {

using Topics = std::vector<std::string_view>;
// What a build of the attempt does with a board that has so many steps.
using Pretence = std::function<Outcome(const Attempt&, int steps)>;

Outcome printing(const std::string& output, int exit_code = 0) {
  puyo::Run run;
  run.output = output;
  run.code = exit_code;
  return outcome_of(run, {}, {});
}

std::string text(int number) { return std::to_string(number); }

const Language& cpp() { return *language_of(".cpp", built_in_languages()); }

std::optional<WorkedAround> choose(const std::string& source, const Compile& compile,
                                   const Board& failed = sample_board()) {
  const Attempt attempt{"cpp", source};
  return choose_workarounds({attempt, {}}, compile(attempt).value_or(Compiled{}), failed, compile);
}

Compile compiling_to(const Pretence& pretence, const std::string& warnings = "") {
  return [=](const Attempt& attempt) {
    return Compiled{&cpp(), warnings, one_at_a_time([=](const Board& start) {
                      return pretence(attempt, bfs::chains(start));
                    })};
  };
}

Topics topics(const std::optional<WorkedAround>& choice) {
  Topics ids;
  if (!choice) return ids;
  for (const auto& some : {choice->builds, workarounds_of(choice->attempt.reading)}) {
    for (const Workaround& workaround : some) ids.push_back(workaround.topic.row->id);
  }
  return ids;
}

Topics for_output(const std::function<std::string(int steps)>& output, int exit_code = 0) {
  return topics(choose("int main();", compiling_to([&](const Attempt&, int steps) {
                         return printing(output(steps), exit_code);
                       })));
}

TEST(Workarounds, FindTheAnswerInOtherOutput) {
  EXPECT_EQ(for_output([](int n) { return "7 rows\n" + text(n); }), Topics{"debug-output"});
  EXPECT_EQ(for_output([](int n) { return text(n) + "\nrows: 12"; }), Topics{"trailing-output"});
  EXPECT_EQ(for_output([](int n) { return "n=" + text(n) + '!'; }), Topics{"wordy-output"});
  EXPECT_EQ(for_output(text, 1), Topics{"exit-code"});
  EXPECT_EQ(for_output([](int n) { return text(n) + "\nPress Enter"; }, 1),
            (Topics{"exit-code", "trailing-output"}));
}

TEST(Workarounds, SetOutputAsideThoughTheLogicIsWrong) {
  EXPECT_EQ(for_output([](int n) { return "...\n" + text(std::min(n, 1)); }),
            Topics{"debug-output"});
  EXPECT_EQ(for_output([](int n) { return "...\n" + text(n + 1); }), Topics{"debug-output"});
}

TEST(Workarounds, TakeNoConstantOrUnrelatedNumberForAnAnswer) {
  EXPECT_EQ(for_output([](int) { return "#1\n1"; }), Topics{});
  EXPECT_EQ(for_output([](int n) { return "cells\n" + text(4 * n); }), Topics{});
}

TEST(Workarounds, LeaveOutputThatCanBeReadInTwoWays) {
  EXPECT_EQ(for_output([](int n) { return text(n) + "\n0"; }), Topics{});
  EXPECT_EQ(for_output([](int n) { return text(n) + "\nAnswer: 9"; }), Topics{});
  EXPECT_EQ(for_output([](int n) { return text(n) + "\nn=" + text(n + 1); }), Topics{});
}

TEST(Workarounds, FindACauseThatShowsOnlyOnTheBoardThatFailed) {
  const Board long_chain = generated("chains", 9).back();
  const Compile compile = compiling_to([](const Attempt&, int steps) {
    return printing((steps > 3 ? "deep\n" : "") + text(steps));
  });
  EXPECT_EQ(topics(choose("int main();", compile, long_chain)), Topics{"debug-output"});
}

TEST(Workarounds, LeaveALogAloneWhileTheInputIsRedirected) {
  const auto choice = choose(R"(open("input.txt"); open("debug.txt", "w");  // "a.txt" was it)",
                             compiling_to([](const Attempt& attempt, int steps) {
                               const bool has_input = contains(attempt.source, "/dev/stdin");
                               return has_input ? printing(text(steps % 3)) : printing("", 1);
                             }));
  EXPECT_EQ(choice.value_or(WorkedAround{}).attempt.source,
            R"(open("/dev/stdin"); open("debug.txt", "w");  // "a.txt" was it)");
  EXPECT_TRUE(choice.value_or(WorkedAround{}).builds.at(0).gives_it_the_board);
}

TEST(Workarounds, RedirectOnlyTheFileThatHasTheAnswer) {
  const std::string mended = R"(open("/dev/stdin"); open("/dev/stdout", "w"); open("log", "w");)";
  const auto choice = choose(R"(open("a.in"); open("a.out", "w"); open("log", "w");)",
                             compiling_to([&](const Attempt& attempt, int steps) {
                               return printing(attempt.source == mended ? text(steps) : "");
                             }));
  EXPECT_EQ(choice.value_or(WorkedAround{}).attempt.source, mended);
  EXPECT_EQ(topics(choice), Topics{"reads-local-file"});
}

TEST(Workarounds, TakeNoTextOfSeveralLinesForAFile) {
  const std::string warnings;
  const Symptom symptom{*language_of(".py", built_in_languages()), warnings, saying(0)};
  const std::string docstring = "'''Puyo.\nReads input.txt'''\n";
  EXPECT_EQ(
      propose_builds({"python", docstring + "open('input.txt')"}, symptom).at(0).attempt.source,
      docstring + "open('/dev/stdin')");
}

TEST(Workarounds, ASourceMayEndInTheMiddleOfACall) {
  const std::string warnings;
  EXPECT_EQ(
      propose_builds({"cpp", "#define A \"a.in\", mode="}, {cpp(), warnings, saying(0)}).size(),
      1U);
}

TEST(Workarounds, AreNotKeptForChangingOneWrongAnswerIntoAnother) {
  const Compile compile = compiling_to(
      [](const Attempt& attempt, int steps) {
        return printing(text(steps < 3 ? steps : attempt.flags.empty() ? 7 : 8));
      },
      "[-Wreturn-type]");
  EXPECT_EQ(topics(choose("int main();", compile)), Topics{});
}

TEST(Workarounds, CombineToGetPastTheCompilerOrAreAllDropped) {
  const auto with_error = [](const std::string& lasting) -> Compile {
    return [=](const Attempt& attempt) {
      std::string errors = lasting;
      if (std::ranges::count(attempt.flags, "cstring") == 0) errors += "a: error: not declared\n";
      if (attempt.project.shims.empty()) errors = "a: fatal error: Conio.h: No such file\n";
      return Compiled{&cpp(), errors, errors.empty() ? one_at_a_time(right) : nullptr};
    };
  };
  const std::string source = "#include <Conio.h>\n";
  const auto choice = choose(source, with_error(""));
  EXPECT_EQ(topics(choice), (Topics{"windows-only", "missing-include"}));
  EXPECT_EQ(choice.value_or(WorkedAround{}).attempt.source, source);
  EXPECT_TRUE(choice.value_or(WorkedAround{}).attempt.project.shims.contains("puyocheck/Conio.h"));
  EXPECT_EQ(topics(choose(source, with_error("a: error: expected ';'\n"))), Topics{});
}

TEST(Workarounds, CostOneRunWhereTheLogicIsAtFault) {
  int runs = 0;
  const Compile compile = compiling_to([&](const Attempt&, int) { return saying(99 + ++runs); });
  EXPECT_EQ(topics(choose("int main();", compile)), Topics{});
  EXPECT_EQ(runs, 1);
}

}  // namespace
}  // namespace puyo
