// Which boards of a suite a submission passed and which it failed. Counts cannot tell that, since
// grading stops early.
#pragma once

#include <cstddef>
#include <string>
#include <string_view>

namespace puyo {

// A set of boards, by their places in a suite. Each digit holds four, the first in its lowest bit.
struct BoardBits {
  static constexpr std::string_view kDigits = "0123456789abcdef";

  bool has(std::size_t index) const {
    return index / 4 < hex.size() && (kDigits.find(hex[index / 4]) >> index % 4 & 1) != 0;
  }
  void add(std::size_t index) {
    if (index / 4 >= hex.size()) hex.resize(index / 4 + 1, '0');
    hex[index / 4] = kDigits[kDigits.find(hex[index / 4]) | 1U << index % 4];
  }
  void add(const BoardBits& other) {
    for (std::size_t index = 0; index < 4 * other.hex.size(); ++index) {
      if (other.has(index)) add(index);
    }
  }
  std::size_t count_shared(const BoardBits& other) const {
    std::size_t count = 0;
    for (std::size_t index = 0; index < 4 * hex.size(); ++index)
      count += has(index) && other.has(index) ? 1 : 0;
    return count;
  }

  std::string hex;
};

// A board in neither was not tried, or was passed by a program that may pass by chance.
struct BoardRecord {
  BoardBits passed;
  BoardBits failed;
};

}  // namespace puyo
