# Parsing the standard headers is half of the time that a typical file takes to compile.
file(CONFIGURE OUTPUT standard_headers.cpp CONTENT "")
add_library(puyo_standard_headers OBJECT ${CMAKE_CURRENT_BINARY_DIR}/standard_headers.cpp)
target_precompile_headers(puyo_standard_headers PRIVATE
  <algorithm> <array> <bitset> <chrono> <filesystem> <functional> <map> <memory> <mutex>
  <optional> <set> <span> <stdexcept> <string> <vector>)
function(puyo_use_standard_headers target)
  target_precompile_headers(${target} REUSE_FROM puyo_standard_headers)
endfunction()

# Each folder is a library. It sees the headers of only those folders that it links, through a
# directory of links made here, so an include that runs the wrong way does not compile.
function(puyo_layer name)
  cmake_parse_arguments(PARSE_ARGV 1 layer "" "" "USES;PRIVATE")
  set(headers ${PROJECT_BINARY_DIR}/layers/${name})
  file(MAKE_DIRECTORY ${headers})
  file(CREATE_LINK ${CMAKE_CURRENT_SOURCE_DIR}/${name} ${headers}/${name} SYMBOLIC)
  file(GLOB sources CONFIGURE_DEPENDS ${name}/*.cpp)
  list(FILTER sources EXCLUDE REGEX "/main\\.cpp$")
  list(TRANSFORM layer_USES PREPEND puyo_)
  if(sources)
    add_library(puyo_${name} STATIC ${sources})
    target_include_directories(puyo_${name} PUBLIC ${headers})
    puyo_use_standard_headers(puyo_${name})
    target_link_libraries(puyo_${name} PUBLIC ${layer_USES} PRIVATE ${layer_PRIVATE})
  else()
    add_library(puyo_${name} INTERFACE)
    target_include_directories(puyo_${name} INTERFACE ${headers})
    target_link_libraries(puyo_${name} INTERFACE ${layer_USES})
  endif()
endfunction()

find_package(fmt REQUIRED)
find_package(TBB REQUIRED)
find_package(nlohmann_json 3.11 REQUIRED)
find_package(pugixml REQUIRED)
find_package(PkgConfig REQUIRED)
pkg_check_modules(seccomp REQUIRED IMPORTED_TARGET libseccomp)
pkg_check_modules(sodium REQUIRED IMPORTED_TARGET libsodium)
find_package(Boost 1.74 REQUIRED COMPONENTS program_options)

puyo_layer(core)
puyo_layer(os      USES core)
puyo_layer(embedded)
puyo_layer(simd    USES core PRIVATE puyo_highway)
puyo_layer(results USES core)
puyo_layer(text    USES core os embedded simd PRIVATE puyo_highway fmt::fmt nlohmann_json::nlohmann_json)
puyo_layer(solvers USES core simd PRIVATE puyo_highway)
puyo_layer(search  USES solvers)
puyo_layer(batch   USES results text search PRIVATE TBB::tbb)
puyo_layer(faults  USES search results)
puyo_layer(harness USES search)  # linked on the user's machine; compiled here for the warnings
puyo_layer(sandbox USES os PRIVATE PkgConfig::seccomp)
puyo_layer(judge   USES batch faults sandbox PRIVATE fmt::fmt Boost::headers PkgConfig::sodium)
puyo_layer(hunt    USES judge PRIVATE puyo_harness fmt::fmt)
puyo_layer(report  USES results text faults PRIVATE fmt::fmt Boost::headers pugixml::pugixml nlohmann_json::nlohmann_json)
puyo_layer(cli     USES hunt report PRIVATE fmt::fmt Boost::program_options)
puyo_layer(manual  USES cli PRIVATE fmt::fmt Boost::headers)

file(GLOB_RECURSE embedded CONFIGURE_DEPENDS RELATIVE ${PROJECT_SOURCE_DIR} harness/* report/page/* report/kattis/*)
list(APPEND embedded corpus/suite.txt corpus/submissions/right/solution.c src/judge/languages.json)
# What the fuzzing harness is built from: the reference, the traits and the mutator.
list(APPEND embedded src/core/ascii.h src/core/trace.h src/search/random.h)
foreach(part core/board solvers/bfs search/aimed_profiles search/cell_set search/chains search/edits
             search/explorer search/foreign_text search/mutate search/profiles search/rewinder search/traits)
  list(APPEND embedded src/${part}.h src/${part}.cpp)
endforeach()
list(JOIN embedded "," embedded_list)
list(TRANSFORM embedded PREPEND ${PROJECT_SOURCE_DIR}/)
add_custom_command(OUTPUT embedded_files.cpp
  COMMAND ${CMAKE_COMMAND} -DROOT=${PROJECT_SOURCE_DIR} -DFILES=${embedded_list}
          -DOUTPUT=embedded_files.cpp -P ${CMAKE_CURRENT_SOURCE_DIR}/embedded/embed.cmake
  DEPENDS embedded/embed.cmake ${embedded} VERBATIM)
target_sources(puyo_embedded PRIVATE embedded_files.cpp)
target_compile_options(puyo_embedded PRIVATE -Wno-overlength-strings)

add_executable(puyocheck cli/main.cpp)
target_link_libraries(puyocheck PRIVATE puyo_cli)
target_compile_definitions(puyocheck PRIVATE PUYOCHECK_VERSION="${PROJECT_VERSION}")
set_target_properties(puyocheck PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR})

add_executable(make_manual manual/main.cpp)
target_link_libraries(make_manual PRIVATE puyo_manual)
# A cross build can make these only if it can run what it builds.
if(NOT CMAKE_CROSSCOMPILING OR CMAKE_CROSSCOMPILING_EMULATOR)
  foreach(name puyocheck.1 puyocheck.bash puyocheck.zsh)
    configure_file(manual/${name} ${name}.in @ONLY)
    add_custom_command(OUTPUT ${PROJECT_BINARY_DIR}/${name}
      COMMAND make_manual ${name}.in ${PROJECT_BINARY_DIR}/${name}
      DEPENDS make_manual ${CMAKE_CURRENT_BINARY_DIR}/${name}.in VERBATIM)
    list(APPEND manual ${PROJECT_BINARY_DIR}/${name})
  endforeach()
  add_custom_target(puyocheck_manual ALL DEPENDS ${manual})
endif()
