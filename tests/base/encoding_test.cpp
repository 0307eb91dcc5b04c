#include "base/text/encoding.h"

#include <gtest/gtest.h>

namespace puyo {
namespace {

using namespace std::string_view_literals;

TEST(Encoding, UnicodeLosesItsSignature) {
  EXPECT_EQ(unicode_text("\xEF\xBB\xBFx\n"), "x\n");
  EXPECT_EQ(unicode_text("\xFF\xFEx\0\n\0"sv), "x\n");
  EXPECT_EQ(unicode_text("\0\0\xFE\xFF\0\0\0x"sv), "x");
}

// 체크 in CP949 is also üũ in UTF-8.
TEST(Encoding, ANameIsTheSameWhateverSharesItsLine) {
  EXPECT_EQ(with_legacy_words_decoded("\xC3\xBC\xC5\xA9\n\xC3\xBC\xC5\xA9 # \xBF\xAC\xBC\xE2\n"),
            "체크\n체크 # 연쇄\n");
}

TEST(Encoding, ALegacyNameThatPassesForUtf8StaysLetters) {
  EXPECT_EQ(with_legacy_words_decoded("\xC3\xB9\xC2\xB0 = 0 # \xBF\xAC\xBC\xE2"),
            "첫째 = 0 # 연쇄");
  EXPECT_EQ(with_legacy_words_decoded("ù° # 연쇄"), "ù° # 연쇄");
}

TEST(Encoding, EncodingsMayMixAndAsciiStays) {
  EXPECT_EQ(with_legacy_words_decoded("답 '\xA1\xE1' 20\xB0"
                                      "C caf\xE9*/\r\n"),
            "답 '■' 20ưC cafǩ*/\r\n");
}

}  // namespace
}  // namespace puyo
