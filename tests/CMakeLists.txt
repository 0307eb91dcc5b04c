find_package(GTest REQUIRED)
find_package(rapidcheck REQUIRED)
find_package(benchmark REQUIRED)
find_package(fmt REQUIRED)
include(GoogleTest)

file(GLOB unit_tests CONFIGURE_DEPENDS */*_test.cpp)
list(FILTER unit_tests EXCLUDE REGEX "/prover/[^/]*$")
add_executable(unit_tests main.cpp ${unit_tests})
target_include_directories(unit_tests PRIVATE .)
target_link_libraries(unit_tests PRIVATE puyo_cli puyocheck::puyocheck GTest::gtest rapidcheck fmt::fmt)
target_compile_options(unit_tests PRIVATE $<$<CONFIG:Release>:-O1>)
target_precompile_headers(unit_tests PRIVATE <gtest/gtest.h> <filesystem> <span>)
gtest_discover_tests(unit_tests DISCOVERY_MODE PRE_TEST NO_PRETTY_VALUES)

# Debian's pytest belongs to Debian's Python, whatever comes first on the PATH.
find_program(PUYOCHECK_PYTEST pytest-3 pytest REQUIRED)
file(GLOB program_tests CONFIGURE_DEPENDS program/test_*.py)
foreach(file IN LISTS program_tests)
  cmake_path(GET file STEM name)
  string(REGEX REPLACE "^test_" "Program." name ${name})
  string(REGEX REPLACE "^Program.slow_" "SlowProgram." name ${name})
  add_test(NAME ${name} COMMAND ${PUYOCHECK_PYTEST} -q -p no:cacheprovider ${file})
  set_tests_properties(${name} PROPERTIES
    ENVIRONMENT "PUYOCHECK=$<TARGET_FILE:puyocheck>;CXX=${CMAKE_CXX_COMPILER};PYTHONDONTWRITEBYTECODE=1")
  # The long ones go first, so that no core is left waiting for the last.
  if(name MATCHES "^Slow")
    set_tests_properties(${name} PROPERTIES COST 100)
  endif()
endforeach()

add_executable(kernel_bench EXCLUDE_FROM_ALL bench/kernels.cpp)
target_include_directories(kernel_bench PRIVATE .)
target_link_libraries(kernel_bench PRIVATE puyo_reading puyo_solvers puyocheck::puyocheck benchmark::benchmark)

add_executable(make_suite EXCLUDE_FROM_ALL tools/make_suite.cpp)
target_link_libraries(make_suite PRIVATE puyo_choosing)

add_executable(watch_study EXCLUDE_FROM_ALL tools/watch_study.cpp)
target_link_libraries(watch_study PRIVATE puyo_explanation fmt::fmt)

# The prover is built here for its own tests. They are slow under the sanitizers.
if(CMAKE_BUILD_TYPE STREQUAL Release AND CMAKE_SYSTEM_PROCESSOR STREQUAL x86_64)
  add_subdirectory(prover)
endif()
