# The installed library. It compiles its few sources itself, so that it needs none of the program's
# dependencies and can be linked into a shared object.
set(engine core/board core/packed_boards simd/packing simd/target solvers/bfs solvers/simd_kernel)
list(TRANSFORM engine REPLACE "(.+)" "../engine/\\1.cpp")
add_library(puyocheck_library STATIC puyocheck.cpp ${engine})
add_library(puyocheck::puyocheck ALIAS puyocheck_library)
set_target_properties(puyocheck_library PROPERTIES
  OUTPUT_NAME puyocheck EXPORT_NAME puyocheck POSITION_INDEPENDENT_CODE ON
  UNITY_BUILD ON UNITY_BUILD_BATCH_SIZE 0
  EXPORT_COMPILE_COMMANDS OFF)  # or the engine would be linted twice
# Highway includes each vector source once for each instruction set.
set_source_files_properties(../engine/simd/packing.cpp ../engine/solvers/simd_kernel.cpp PROPERTIES
  SKIP_UNITY_BUILD_INCLUSION ON)
target_sources(puyocheck_library PUBLIC FILE_SET HEADERS BASE_DIRS include FILES include/puyocheck/puyocheck.h)
target_compile_features(puyocheck_library PUBLIC cxx_std_20)
target_include_directories(puyocheck_library PRIVATE ..)
target_link_libraries(puyocheck_library PRIVATE $<BUILD_INTERFACE:puyo_highway>)
# Whoever writes a solver may well have a puyo::Board too, and the linker would mix up the two.
target_compile_definitions(puyocheck_library PRIVATE puyo=puyocheck_engine)
# A project that fetches us gets the fast kernel even in its debug builds.
if(NOT PROJECT_IS_TOP_LEVEL)
  target_compile_options(puyocheck_library PRIVATE -O3)
endif()
