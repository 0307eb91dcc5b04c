#include "base/json/json_input.h"

#include <fmt/format.h>
#include <gtest/gtest.h>

#include <ctime>

#include "base/text/errors.h"

namespace puyo {
namespace {

std::string keys(const JsonField& object) {
  std::string keys;
  for (const auto& [key, field] : object.members()) keys += key;
  return keys;
}

TEST(JsonInput, MembersKeepTheOrderOfTheFile) {
  const JsonDocument document("f", R"({"z": {"b": 1, "a": 1}, "a": [{"y": 1, "x": 1}], "b": 1})");
  EXPECT_EQ(keys(document.root()), "zab");
  EXPECT_EQ(keys(document.root().at("z")), "ba");
  EXPECT_EQ(keys(document.root().at("a").items()[0]), "yx");
}

std::string error_of(const std::string& text) {
  try {
    const JsonDocument document("f", text);
    return "";
  } catch (const InputError& error) {
    return error.what();
  }
}

TEST(JsonInput, NestsUpTo64Levels) {
  const std::string deepest = std::string(64, '[') + std::string(64, ']');
  EXPECT_EQ(error_of(deepest), "");
  EXPECT_EQ(error_of("[\n" + deepest + "]"), "f:2: nested deeper than the limit of 64 levels");
}

TEST(JsonInput, ANumberThatIsTooLargeIsNamedByItsLine) {
  for (const char* text : {"[1,\n1e999\n]", "[1,\n1e999,\n2]", "\n1e999"})
    EXPECT_EQ(error_of(text), "f:2: a number is too large") << text;
}

TEST(JsonInput, ManyKeysAreNotQuadratic) {
  const auto seconds_for = [](std::size_t count) {
    std::string text = "{";
    for (std::size_t key = 0; key < count; ++key) text += fmt::format("\"{:06}\": {{}},", key);
    text.back() = '}';
    const std::clock_t start = std::clock();
    EXPECT_EQ(JsonDocument("f", text).root().members().size(), count);
    return static_cast<double>(std::clock() - start) / CLOCKS_PER_SEC;
  };
  EXPECT_LT(seconds_for(40'000), 200 * seconds_for(1'000) + 0.1);
}

}  // namespace
}  // namespace puyo
