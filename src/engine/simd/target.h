#pragma once

#include <array>
#include <string>
#include <string_view>
#include <vector>

namespace puyo {

// An instruction set that the vector code is compiled for.
enum class SimdTarget { avx512, avx2, sse4, ssse3, neon, portable };

inline constexpr std::array<std::string_view, 6> kTargetNames{"avx512", "avx2", "sse4",
                                                              "ssse3",  "neon", "portable"};

constexpr std::string_view target_name(SimdTarget target) {
  return kTargetNames[static_cast<std::size_t>(target)];
}

// What this build and this processor both have, the fastest first.
std::vector<SimdTarget> available_targets();
std::vector<std::string> available_target_names();

SimdTarget best_target();

}  // namespace puyo
