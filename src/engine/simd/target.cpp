// Highway can choose a target itself, but that code lives in libhwy.so, which in version 1.0.3
// spends 6 ms calibrating a timer as it loads: as long as half a million boards take.
#include "engine/simd/target.h"

#include <hwy/detect_targets.h>

namespace puyo {

std::vector<SimdTarget> available_targets() {
  std::vector<SimdTarget> targets;
  const auto offer = [&](SimdTarget target, long long highway_target, bool supported) {
    if ((HWY_TARGETS & highway_target) != 0 && supported) targets.push_back(target);
  };
#if HWY_ARCH_X86
  // The features that Highway's set_macros-inl.h enables for each target.
  // Some compilers cannot name f16c here; no half-precision instruction is used.
  const bool ssse3 = __builtin_cpu_supports("ssse3");
  const bool sse4 = ssse3 && __builtin_cpu_supports("sse4.1") && __builtin_cpu_supports("sse4.2") &&
                    __builtin_cpu_supports("popcnt") && __builtin_cpu_supports("aes") &&
                    __builtin_cpu_supports("pclmul");
  const bool avx2 = sse4 && __builtin_cpu_supports("avx") && __builtin_cpu_supports("avx2") &&
                    __builtin_cpu_supports("bmi") && __builtin_cpu_supports("bmi2") &&
                    __builtin_cpu_supports("fma");
  const bool avx512 = avx2 && __builtin_cpu_supports("avx512f") &&
                      __builtin_cpu_supports("avx512bw") && __builtin_cpu_supports("avx512cd") &&
                      __builtin_cpu_supports("avx512dq") && __builtin_cpu_supports("avx512vl");
  offer(SimdTarget::avx512, HWY_AVX3, avx512);
  offer(SimdTarget::avx2, HWY_AVX2, avx2);
  offer(SimdTarget::sse4, HWY_SSE4, sse4);
  offer(SimdTarget::ssse3, HWY_SSSE3, ssse3);
#else
  offer(SimdTarget::neon, HWY_NEON, true);  // only compiled where it is the baseline
#endif
  if (HWY_ARCH_X86 != 0 || targets.empty()) targets.push_back(SimdTarget::portable);
  return targets;
}

SimdTarget best_target() { return available_targets().front(); }

std::vector<std::string> available_target_names() {
  std::vector<std::string> names;
  for (const SimdTarget target : available_targets()) names.emplace_back(target_name(target));
  return names;
}

}  // namespace puyo
