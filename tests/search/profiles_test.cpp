#include <set>

#include "engine/solvers/bfs.h"
#include "search/generate/edits.h"
#include "search/generate/mutate.h"
#include "search/generate/recolouring.h"
#include "search/generate/traits.h"
#include "support/boards.h"

namespace puyo {
namespace {

std::set<int> values_of(int trait, std::string_view profile, std::uint64_t count) {
  std::set<int> values;
  for (const Board& board : generated(profile, count)) values.insert(measure_traits(board)[trait]);
  return values;
}

bool spans(const std::set<int>& values, int least, int most) {
  for (int value = least; value <= most; ++value) {
    if (!values.contains(value)) return false;
  }
  return true;
}

TEST(Profiles, AreSettledUnlessTheySayOtherwise) {
  for (const Profile& profile : all_profiles()) {
    for (const Board& board : generated(profile.name, 100)) {
      ASSERT_EQ(is_settled(board), profile.settled) << profile.name;
    }
  }
}

TEST(Profiles, ReachTheirCorners) {
  EXPECT_TRUE(spans(values_of(kColourCount, "random", 200), 1, 5));
  EXPECT_TRUE(spans(values_of(kColumnHeight, "random", 500), 0, 12));
  EXPECT_EQ(values_of(kPuyoCount, "full", 20), std::set{72});
  EXPECT_TRUE(spans(values_of(kGroupSize, "big-groups", 68), 5, 72));
  EXPECT_GE(*values_of(kGroupSize, "winding", 50).rbegin(), 30);
  EXPECT_TRUE(spans(values_of(kGroupsInAStep, "many-groups", 17), 2, 18));
  EXPECT_TRUE(spans(values_of(kGapsInAColumn, "gaps", 100), 2, 6));
  EXPECT_TRUE(spans(values_of(kFallDistance, "long-falls", 50), 4, 11));
  EXPECT_TRUE(values_of(kTopRowPops, "top-row", 10).contains(1));
  EXPECT_TRUE(values_of(kTopRowFalls, "top-row", 10).contains(1));
  EXPECT_GE(*values_of(kChainLength, "rich-chains", 50).begin(), 2);
}

TEST(Profiles, ShapesPopEveryShapeAtEveryPosition) {
  // I: 3 x 12 + 6 x 9. O: 5 x 11. The other 16: half are 4 x 11 and half 5 x 10.
  constexpr std::size_t kPlacements = 90 + 55 + 8 * 44 + 8 * 50;
  std::set<std::vector<int>> popped;
  for (const Board& start : generated("shapes", kPlacements)) {
    for (const Group& group : find_groups(start)) {
      if (group.size() >= kGroupToPop) popped.insert(group);
      ASSERT_LE(group.size(), 4U);
    }
  }
  EXPECT_EQ(popped.size(), kPlacements);
}

TEST(Chains, HaveExactlyTheStepsAndLeftoversAskedFor) {
  for (int chains = 0; chains <= kMaxChains; ++chains) {
    for (const Leftovers leftovers : {Leftovers::none, Leftovers::some}) {
      if (chains == kMaxChains && leftovers == Leftovers::some) continue;
      for (const Board& start : generated("chains", 5, {{}, {}, chains, leftovers})) {
        const Trace trace = bfs::trace(start);
        ASSERT_EQ(trace.chains(), chains);
        ASSERT_EQ(trace.final_board() == Board{}, leftovers == Leftovers::none);
      }
    }
  }
}

TEST(Colours, HoldForEveryProfileAndChainLength) {
  for (const char* letters : {"RGBY", "GPY", "BY", "P"}) {
    const ColourSet colours = ColourSet::from_letters(letters).value_or(ColourSet{});
    for (const Profile& profile : all_profiles()) {
      if (colours.size() < profile.fewest_colours) continue;
      for (const Board& start : generated(profile.name, 24, {colours, {}, {}})) {
        ASSERT_TRUE(colours.allows(start)) << profile.name << ' ' << letters;
        ASSERT_EQ(is_settled(start), profile.settled) << profile.name << ' ' << letters;
      }
    }
    for (int chains = 0; chains <= most_chains(colours.size()); ++chains)
      ASSERT_EQ(bfs::chains(generated("chains", 1, {colours, {}, chains})[0]), chains) << letters;
  }
}

TEST(Colours, OfABoardChangeAndTheSameCellsPop) {
  const ColourSet colours = ColourSet{}.without(Cell::green);
  const auto shapes_in_play = [](const Board& start) {
    std::vector<Board> shapes;
    Palette all_red{};
    all_red.fill(Cell::red);
    for (const Step& step : bfs::trace(start).steps)
      shapes.push_back(recoloured(step.popped, all_red));
    return shapes;
  };
  int from_five = 0;
  for (const Board& start : generated("mixed", 300)) {
    const std::optional<Board> fitted = in_colours(start, colours);
    ASSERT_TRUE(fitted || count_colours(start) == kAllColours);
    if (!fitted) continue;
    ASSERT_TRUE(colours.allows(*fitted));
    ASSERT_EQ(shapes_in_play(*fitted), shapes_in_play(start));
    from_five += count_colours(start) == kAllColours ? 1 : 0;
  }
  EXPECT_GT(from_five, 100);
}

TEST(Mutate, ChangesBoardsAndKeepsThemSettledAndInTheirColours) {
  Random random(1);
  std::set<Board> seen;
  const ColourSet colours = ColourSet{}.without(Cell::blue);
  Board now = sample_board();
  for (int turn = 0; turn < 1000; ++turn) {
    now = mutate(now, random, colours);
    ASSERT_TRUE(is_settled(now) && colours.allows(now));
    seen.insert(now);
  }
  EXPECT_GT(seen.size(), 500U);
}

TEST(Canonical, IsSharedByMirrorImagesAndRecolourings) {
  EXPECT_EQ(canonical(board("RRG...")), canonical(board("...YBB")));
  EXPECT_NE(canonical(board("RRG...")), canonical(board("RGG...")));
}

TEST(Traits, OfTheSample) {
  const Measures measures = measure_traits(sample_board());
  EXPECT_EQ(measures[kChainLength], 3);
  EXPECT_EQ(measures[kGroupsInAStep], 1);
  EXPECT_EQ(measures[kFallDistance], 2);
  EXPECT_EQ(measures[kGroupHasSquare], 1);
  EXPECT_EQ(measures[kBoardEndsEmpty], 1);
  EXPECT_EQ(measures[kRightColumnPops], 0);
}

}  // namespace
}  // namespace puyo
