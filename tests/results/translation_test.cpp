#include <gtest/gtest.h>

#include <set>

#include "engine/reading/suite.h"
#include "results/message.h"
#include "search/choosing/groups.h"
#include "search/faults/fault.h"
#include "search/generate/traits.h"

namespace puyo {
namespace {

std::set<std::string> all_that_a_student_reads() {
  std::set<std::string> english{"other boards", "too many threads or processes"};
  for (const Message& message : kMessages) english.emplace(message.text);
  for (const Fault& fault : all_faults())
    english.insert({fault.mistake(), std::string(fault.what_to_do)});
  for (const Trait& trait : kTraits) english.emplace(trait.phrase);
  for (const BoardGroup& group : groups_by_play(built_in_suite())) english.insert(group.name);
  english.erase("");
  return english;
}

TEST(Korean, HasEveryMessageAndNoOldOne) {
  const std::set<std::string> english = all_that_a_student_reads();
  for (const std::string& text : english)
    EXPECT_TRUE(korean_catalogue().contains(text)) << "po/ko.po lacks: " << text;
  for (const auto& [text, korean] : korean_catalogue())
    EXPECT_TRUE(english.contains(std::string(text))) << "po/ko.po no longer needs: " << text;
}

TEST(Korean, LastsOnlyForItsScope) {
  const Phrase kept = phrase("accepted", {{"count", 1}});
  {
    const UseLocale korean(Locale::ko);
    EXPECT_EQ(kept.text(), "프로그램이 필드 1개를 모두 통과했습니다.");
  }
  EXPECT_EQ(kept.text(), "Your program passed the board.");
}

}  // namespace
}  // namespace puyo
