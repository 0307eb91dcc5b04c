cmake_minimum_required(VERSION 3.25)
project(puyocheck VERSION 1.0.0 LANGUAGES CXX
        DESCRIPTION "Evaluator, grader and fuzzer for Baekjoon problem 11559, Puyo Puyo")

option(PUYOCHECK_TESTS "Build the tests and benchmarks" OFF)
option(PUYOCHECK_LIBFUZZER "Build the fuzz targets with libFuzzer, not as replay tests" OFF)
option(PUYOCHECK_WERROR "Treat compiler warnings as errors" OFF)

if(PROJECT_IS_TOP_LEVEL AND NOT CMAKE_BUILD_TYPE)
  set(CMAKE_BUILD_TYPE Release CACHE STRING "" FORCE)
endif()
set(CMAKE_CXX_STANDARD 20)
set(CMAKE_CXX_STANDARD_REQUIRED ON)
set(CMAKE_CXX_EXTENSIONS OFF)
add_compile_options(-Wall -Wextra -Wpedantic -Wshadow $<$<BOOL:${PUYOCHECK_WERROR}>:-Werror>)

# Parsing the standard headers is half of the time that a typical file takes to compile.
file(CONFIGURE OUTPUT standard_headers.cpp CONTENT "")
add_library(puyo_standard_headers OBJECT ${PROJECT_BINARY_DIR}/standard_headers.cpp)
target_precompile_headers(puyo_standard_headers PRIVATE
  <algorithm> <array> <bitset> <chrono> <filesystem> <functional> <map> <memory> <mutex>
  <optional> <set> <span> <stdexcept> <string> <vector>)
function(puyo_use_standard_headers target)
  target_precompile_headers(${target} REUSE_FROM puyo_standard_headers)
endfunction()

add_subdirectory(src)

if(PUYOCHECK_TESTS)
  enable_testing()
  add_subdirectory(tests)
endif()
if(PUYOCHECK_TESTS OR PUYOCHECK_LIBFUZZER)
  add_subdirectory(fuzz)
endif()
