#pragma once

#include <array>
#include <cstdint>
#include <span>
#include <string_view>

#include "engine/simd/target.h"

namespace puyo {

// Plain text is printable ASCII but for these, which mean something to CSV or in a JSON string.
inline constexpr std::string_view kDataMarks = "\",;\\";

// What may stand at each of 64 places. A byte matches if it is at most `span` above `least`, or is
// of a kind whose mask is set there.
struct alignas(64) BytePattern {
  static constexpr std::size_t kBytes = 64;
  using Bytes = std::array<std::uint8_t, kBytes>;

  BytePattern() { span.fill(UINT8_MAX); }

  Bytes least{};
  Bytes span{};
  Bytes plain_text{};
  Bytes colours{};
};

// The text has 64 bytes for each pattern.
bool matches(SimdTarget target, std::span<const BytePattern> patterns, const char* text);

}  // namespace puyo
