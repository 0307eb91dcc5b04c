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
  for (const ObservationName& name : kObservationNames)
    EXPECT_TRUE(find_message("saw-" + std::string(name.id))) << name.id;
  for (const std::string_view name : kUnwatchedNames)
    EXPECT_TRUE(find_message("unwatched-" + std::string(name))) << name;
  for (const std::string_view name : kEditSearchNames)
    EXPECT_TRUE(find_message("search-" + std::string(name))) << name;
}

TEST(Messages, TakeTheirArgumentsAsText) {
  EXPECT_EQ(say_lines(3, 5, "{first}.c"), "lines 3 to 5 of {first}.c");
  EXPECT_EQ(say("accepted", {{"count", 1}}), "Your program passed the board.");
}

}  // namespace
}  // namespace puyo
