#include <gtest/gtest.h>

#include <set>

#include "results/run_result.h"

namespace puyo {
namespace {

TEST(Messages, HaveIdsOfTheirOwnAndSayIfTheyNameAnOption) {
  std::set<std::string_view> ids;
  for (const Message& message : kMessages) {
    EXPECT_TRUE(ids.insert(message.id).second) << message.id;
    EXPECT_EQ(message.text.find("--") != std::string_view::npos, message.id.starts_with("option-"))
        << message.id;
  }
}

TEST(Messages, CoverEveryIdThatIsPutTogether) {
  const auto expect_known = [](std::string_view prefix, std::string_view name) {
    EXPECT_NE(
        say_if_known(prefix, name, {{"step", 2}, {"last", 1}, {"count", 4}, {"finding", "x"}}), "")
        << prefix << '-' << name;
  };
  for (const ObservationName& name : kObservationNames) expect_known("saw", name.id);
  for (const std::string_view name : kUnwatchedNames) expect_known("unwatched", name);
  for (const std::string_view name : kEditSearchNames) expect_known("search", name);
  for (const std::string_view name : kVerdictNames) expect_known("page", name);
}

TEST(Messages, TakeTheirArgumentsAsText) {
  EXPECT_EQ(say_lines(3, 5, "{first}.c"), "lines 3 to 5 of {first}.c");
  EXPECT_EQ(say("accepted", {{"count", 1}}), "Your program passed the board.");
}

}  // namespace
}  // namespace puyo
