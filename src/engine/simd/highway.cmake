# Highway's headers, without its shared library, which is slow to load (target.cpp).
find_package(hwy 1.0 REQUIRED)
add_library(puyo_highway INTERFACE)
target_include_directories(puyo_highway SYSTEM INTERFACE
  $<TARGET_PROPERTY:hwy::hwy,INTERFACE_INCLUDE_DIRECTORIES>)
target_compile_definitions(puyo_highway INTERFACE
  # Its assertions would need that library.
  HWY_IS_DEBUG_BUILD=0
  # The kernel keeps vectors in arrays, which needs a length known at compile time.
  "HWY_DISABLED_TARGETS=(HWY_SVE|HWY_SVE2|HWY_SVE_256|HWY_SVE2_128|HWY_RVV)"
  # No dispatch on Arm, for which g++ would compile NEON with the optional AES instructions.
  TOOLCHAIN_MISS_SYS_AUXV_H)
