# Somebody else's project, which finds the library installed or, given FETCH_FROM, fetches it.
cmake_minimum_required(VERSION 3.25)
project(consumer CXX)

if(FETCH_FROM)
  include(FetchContent)
  FetchContent_Declare(puyocheck SOURCE_DIR ${FETCH_FROM})
  FetchContent_MakeAvailable(puyocheck)
else()
  find_package(puyocheck 1.0 REQUIRED)
endif()

add_library(own_solver SHARED own_solver.cpp)
target_link_libraries(own_solver PUBLIC puyocheck::puyocheck)
add_executable(consumer ${EXAMPLE})
target_link_libraries(consumer PRIVATE own_solver)
