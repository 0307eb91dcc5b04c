#include "engine/reading/answer_lines.h"

#include <algorithm>
#include <array>
#include <cstring>

namespace puyo {
namespace {

// The text of a line, then its length: copying all four bytes spares a branch.
constexpr auto kLines = [] {
  std::array<std::array<char, 4>, 100> lines{};
  for (int answer = 0; answer < 100; ++answer) {
    const auto tens = static_cast<char>('0' + answer / 10);
    const auto ones = static_cast<char>('0' + answer % 10);
    lines[answer] = answer < 10 ? std::array<char, 4>{ones, '\n', 0, 2}
                                : std::array<char, 4>{tens, ones, '\n', 3};
  }
  return lines;
}();

std::string one_digit_lines(std::span<const std::uint8_t> answers) {
  std::string text(2 * answers.size(), '\0');
  char* end = text.data();
  for (const std::uint8_t answer : answers) {
    *end++ = static_cast<char>('0' + answer);
    *end++ = '\n';
  }
  return text;
}

}  // namespace

std::string answer_lines(std::span<const std::uint8_t> answers) {
  // Lines of one length, the usual case, become vector code.
  std::uint8_t longest = 0;
  for (const std::uint8_t answer : answers) longest = std::max(longest, answer);
  if (longest < 10) return one_digit_lines(answers);

  std::string text(3 * answers.size() + 1, '\0');
  char* end = text.data();
  for (const std::uint8_t answer : answers) {
    std::memcpy(end, kLines[answer].data(), 4);
    end += kLines[answer][3];
  }
  text.resize(static_cast<std::size_t>(end - text.data()));
  return text;
}

}  // namespace puyo
