#include <gtest/gtest.h>

#include <csignal>

#include "programs/running/warm_runner.h"

namespace puyo {
namespace {

TEST(WarmOutcomes, EndWithTheBoardThatTheReportDescribes) {
  const puyo::Run run{puyo::Run::End::signalled, SIGPROF, 0.5, 0, "3\n\03612\nno\0369\n4", ""};
  const std::vector<Outcome> outcomes = warm_outcomes(run, 5, {}, {});
  ASSERT_EQ(outcomes.size(), 3U);
  EXPECT_EQ(outcomes[0].answer, 3);
  EXPECT_DOUBLE_EQ(outcomes[0].seconds, 12e-6);
  EXPECT_EQ(outcomes[1].kind, Outcome::Kind::other_output);
  EXPECT_EQ(outcomes[2].kind, Outcome::Kind::time_limit);
}

TEST(WarmOutcomes, ASingleBoardCannotForgeItsEnd) {
  const puyo::Run run{puyo::Run::End::exited, 0, 0, 0, "3\0361\nmore", ""};
  const std::vector<Outcome> outcomes = warm_outcomes(run, 1, {}, {});
  ASSERT_EQ(outcomes.size(), 1U);
  EXPECT_EQ(outcomes[0].kind, Outcome::Kind::other_output);
}

TEST(TimeBudget, NoShortTimeoutPassesTheLimit) {
  EXPECT_DOUBLE_EQ(TimeBudget{0.01}.for_warm_runner(), 0.01);
  EXPECT_DOUBLE_EQ(TimeBudget{1}.for_hang(0.5), 1);
  EXPECT_DOUBLE_EQ(TimeBudget{1}.for_hang(1e-6), TimeBudget::kShortest);
}

}  // namespace
}  // namespace puyo
