#include "engine/core/packed_boards.h"
#include "engine/core/wrong_step.h"
#include "engine/solvers/bfs.h"
#include "support/boards.h"

namespace puyo {
namespace {

TEST(Board, TakesOnlyWholeRowsOfCellLetters) {
  EXPECT_FALSE(board_from_letters("RRRR."));
  EXPECT_FALSE(board_from_letters("RRRRX."));
  EXPECT_FALSE(board_from_letters(std::string(78, '.')));
  EXPECT_EQ(board("RGBPY.").at(11, 3), Cell::purple);
}

TEST(Board, IsFloatingWithAPuyoOverAHole) {
  EXPECT_TRUE(is_settled(board("R.....", "RG....")));
  EXPECT_FALSE(is_settled(board("..R...", "RG....")));
}

TEST(ColourSet, IsTheSameInAnyOrderAndAllowsOnlyItsOwn) {
  const ColourSet four = ColourSet::from_letters("YBGR").value_or(ColourSet{});
  EXPECT_EQ(four.letters(), "RGBY");
  EXPECT_EQ(four, ColourSet{}.without(Cell::purple));
  EXPECT_EQ(ColourSet::from_letters("RGBP"), ColourSet::first(4));
  EXPECT_TRUE(four.allows(board("RGBY..")));
  EXPECT_FALSE(four.allows(board("RGBP..")));
  for (const char* letters : {"", "RR", "R.", "RX", "rg"})
    EXPECT_FALSE(ColourSet::from_letters(letters)) << letters;
}

TEST(PackedBoards, GiveBackWhatWasPutIn) {
  const std::vector<Board> boards = generated("floating", 100);
  const PackedBoards packed(boards);
  ASSERT_EQ(packed.size(), boards.size());
  for (std::size_t index = 0; index < boards.size(); ++index)
    EXPECT_EQ(packed[index], boards[index]);
}

TEST(WrongStep, ATraceThatEndsEarlyIsWrongInPopping) {
  const Trace right = bfs::trace(sample_board());
  Trace shorter = right;
  shorter.steps.pop_back();
  const WrongStep wrong_step = find_wrong_step(right, shorter).value_or(WrongStep{});
  EXPECT_EQ(wrong_step.step, 3);
  EXPECT_EQ(wrong_step.phase, WrongStep::Phase::popping);
  EXPECT_FALSE(find_wrong_step(right, right));
}

}  // namespace
}  // namespace puyo
