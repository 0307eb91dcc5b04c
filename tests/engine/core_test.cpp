#include "base/text/utf8.h"
#include "base/text/wording.h"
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
  std::vector<Board> unpacked;
  PackedBoards(boards).unpack_into(unpacked);
  EXPECT_EQ(unpacked, boards);
}

TEST(WrongStep, ATraceThatEndsEarlyPartsInPopping) {
  const Trace right = bfs::trace(sample_board());
  Trace shorter = right;
  shorter.steps.pop_back();
  const WrongStep wrong_step = find_wrong_step(right, shorter).value_or(WrongStep{});
  EXPECT_EQ(wrong_step.step, 3);
  EXPECT_EQ(wrong_step.phase, WrongStep::Phase::popping);
  EXPECT_FALSE(find_wrong_step(right, right));
}

TEST(Printable, SpellsOutWhatATerminalOrParserWouldActOn) {
  EXPECT_EQ(printable("a\x1b[2J\n"), "a\\x1b[2J\\x0a");
  EXPECT_EQ(printable("뿌요\xFF"), "뿌요\\xff");
  EXPECT_EQ(printable("\xC2\x9B"), "\\xc2\\x9b");
  EXPECT_EQ(printable("\xED\xA0\x80"), "\\xed\\xa0\\x80");
  EXPECT_EQ(printable("\xE0\x80\xAF"), "\\xe0\\x80\\xaf");
  EXPECT_EQ(printable_lines("a\r\n\tb"), "a\\x0d\n\tb");
}

TEST(Wording, CountsAndCuts) {
  EXPECT_EQ(counted(1, "board"), "1 board");
  EXPECT_EQ(counted(1234567, "board"), "1,234,567 boards");
  EXPECT_EQ(shortened("뿌요", 4), "뿌...");
  EXPECT_EQ(display_width("a뿌요"), 5U);
  EXPECT_EQ(display_width("\u1112\u1161\u11AB"), 2U);  // 한, as macOS spells it
  EXPECT_EQ(joined(split(",a,,b", ','), "|"), "|a||b");
  EXPECT_EQ(split("", ',').size(), 1U);
}

}  // namespace
}  // namespace puyo
