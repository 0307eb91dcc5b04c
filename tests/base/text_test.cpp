#include <gtest/gtest.h>

#include "base/text/utf8.h"
#include "base/text/wording.h"

namespace puyo {
namespace {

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
