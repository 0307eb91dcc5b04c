#pragma once

#include <bit>
#include <cstdint>
#include <cstring>
#include <string_view>

namespace puyo {

// Where the first of these bytes is from `at` on, or else the text's size. It looks at eight bytes
// at a time, where find_first_of makes a call for each.
inline std::size_t find_any(std::string_view text, std::size_t at,
                            std::same_as<char> auto... bytes) {
  static_assert(std::endian::native == std::endian::little);
  constexpr std::uint64_t kOnes = 0x0101'0101'0101'0101;
  const auto zero_bytes = [](std::uint64_t word) { return (word - kOnes) & ~word & kOnes << 7; };
  for (std::uint64_t word = 0; at + sizeof word <= text.size(); at += sizeof word) {
    std::memcpy(&word, text.data() + at, sizeof word);
    const std::uint64_t found = (zero_bytes(word ^ kOnes * static_cast<std::uint8_t>(bytes)) | ...);
    if (found != 0) return at + static_cast<std::size_t>(std::countr_zero(found)) / 8;
  }
  for (; at < text.size(); ++at) {
    if (((text[at] == bytes) || ...)) return at;
  }
  return text.size();
}

}  // namespace puyo
