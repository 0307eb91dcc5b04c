set(llvm /usr/lib/llvm-19)
set(folder ${PROJECT_SOURCE_DIR}/src/variants/proving/prover)
file(GLOB sources CONFIGURE_DEPENDS ${folder}/*.cpp)
list(FILTER sources EXCLUDE REGEX "/main\\.cpp$")
add_library(puyo_prover STATIC ${sources})
target_include_directories(puyo_prover PUBLIC ${PROJECT_SOURCE_DIR}/src)
target_include_directories(puyo_prover SYSTEM PUBLIC ${llvm}/include)
target_link_libraries(puyo_prover PUBLIC ${llvm}/lib/libLLVM.so cadical)
target_compile_options(puyo_prover PRIVATE -O1)

add_executable(prover ${folder}/main.cpp)  # for the warnings
target_link_libraries(prover PRIVATE puyo_prover)

# One source, for the processor and for the prover.
set(operations ${CMAKE_CURRENT_SOURCE_DIR}/operations.c)
add_custom_command(OUTPUT operations.so operations.bc
  COMMAND gcc -O1 -shared -fPIC -march=haswell ${operations} -o operations.so
  COMMAND ${llvm}/bin/clang -O2 -Xclang -disable-llvm-passes -emit-llvm -c -march=haswell
          ${operations} -o operations.bc
  DEPENDS ${operations} VERBATIM)

add_executable(prover_tests operations_test.cpp rules_test.cpp operations.bc)
target_compile_definitions(prover_tests PRIVATE OPERATIONS="${CMAKE_CURRENT_BINARY_DIR}/operations")
target_link_libraries(prover_tests PRIVATE puyo_prover puyo_generate GTest::gtest_main ${CMAKE_DL_LIBS})
gtest_discover_tests(prover_tests DISCOVERY_MODE PRE_TEST)
