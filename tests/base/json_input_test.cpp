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

TEST(JsonInput, NestsUpTo64Levels) {
  const std::string deepest = std::string(64, '[') + std::string(64, ']');
  EXPECT_EQ(JsonDocument("f", deepest).root().items().size(), 1U);
  EXPECT_THROW(JsonDocument("f", "[" + deepest + "]"), InputError);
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
