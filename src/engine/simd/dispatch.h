#pragma once

#include <array>
#include <cstddef>

#include "engine/simd/target.h"

// The copy of a per-target function that was compiled for a SimdTarget.
#define PUYO_FOR_TARGET(function, target)                                              \
  (std::array<decltype(&HWY_STATIC_DISPATCH(function)), 6>{                            \
      HWY_CHOOSE_AVX3(function), HWY_CHOOSE_AVX2(function), HWY_CHOOSE_SSE4(function), \
      HWY_CHOOSE_SSSE3(function), HWY_CHOOSE_NEON(function),                           \
      &HWY_STATIC_DISPATCH(function)}[static_cast<std::size_t>(target)])
