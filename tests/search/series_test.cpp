#include "search/series/series.h"

#include "support/boards.h"

namespace puyo {
namespace {

TEST(Series, EndsWhenAllBoardsRepeatHoweverManyAreWanted) {
  Series series({named(all_profiles(), "chains"), {{}, {}, 0}, 1, kMostGenerated});
  const Series::Round round = series.next_round();
  ASSERT_LE(round.end, 1'000'000U);
  for (std::uint64_t index = round.first; index < round.end; ++index) series.offer(index % 3);
  EXPECT_EQ(series.size(), 3U);
  EXPECT_EQ(series.next_round().end, round.end);
}

}  // namespace
}  // namespace puyo
