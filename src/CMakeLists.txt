# Parsing the standard headers is half of the time that a typical file takes to compile.
file(CONFIGURE OUTPUT standard_headers.cpp CONTENT "")
add_library(puyo_standard_headers OBJECT ${CMAKE_CURRENT_BINARY_DIR}/standard_headers.cpp)
target_precompile_headers(puyo_standard_headers PRIVATE
  <algorithm> <array> <bitset> <chrono> <filesystem> <functional> <map> <memory> <mutex>
  <optional> <set> <span> <stdexcept> <string> <vector>)
function(puyo_use_standard_headers target)
  target_precompile_headers(${target} REUSE_FROM puyo_standard_headers)
endfunction()

# Each folder is a library, which can use only those that are named before it. It sees the headers
# of only those that it links, through a directory of links made here, so an include that runs the
# wrong way does not compile.
function(puyo_layer folder)
  cmake_parse_arguments(PARSE_ARGV 1 layer "" "" "USES;PRIVATE;WITH")
  cmake_path(GET folder FILENAME name)
  cmake_path(GET folder PARENT_PATH part)
  set(headers ${PROJECT_BINARY_DIR}/layers/${name})
  file(MAKE_DIRECTORY ${headers}/${part})
  file(CREATE_LINK ${CMAKE_CURRENT_SOURCE_DIR}/${folder} ${headers}/${folder} SYMBOLIC)
  file(GLOB sources CONFIGURE_DEPENDS ${folder}/*.cpp ${layer_WITH})
  list(FILTER sources EXCLUDE REGEX "/main\\.cpp$")
  list(TRANSFORM layer_USES PREPEND puyo::)
  foreach(used IN LISTS layer_USES)
    if(NOT TARGET ${used})
      message(FATAL_ERROR "${folder} cannot use ${used}, which is not named before it")
    endif()
  endforeach()
  add_library(puyo_${name} STATIC ${sources})
  add_library(puyo::${name} ALIAS puyo_${name})
  target_include_directories(puyo_${name} PUBLIC ${headers})
  puyo_use_standard_headers(puyo_${name})
  # The presets compile a layer as one unit, which is far quicker. Highway includes a file again for
  # each instruction set, and the harness has two forms of each function.
  if(puyo_highway IN_LIST layer_PRIVATE OR name STREQUAL harness)
    set_target_properties(puyo_${name} PROPERTIES UNITY_BUILD OFF)
  endif()
  target_link_libraries(puyo_${name} PUBLIC ${layer_USES} PRIVATE fmt::fmt Boost::headers ${layer_PRIVATE})
endfunction()

find_package(fmt REQUIRED)
find_package(TBB REQUIRED)
find_package(nlohmann_json 3.11 REQUIRED)
find_package(pugixml REQUIRED)
find_package(PkgConfig REQUIRED)
pkg_check_modules(seccomp REQUIRED IMPORTED_TARGET libseccomp)
pkg_check_modules(sodium REQUIRED IMPORTED_TARGET libsodium)
find_package(LibArchive REQUIRED)  # only its headers: the library is loaded when an archive is met
# Static, because each shared library makes `solve` start later.
find_library(PUYOCHECK_UTF8PROC libutf8proc.a utf8proc REQUIRED)
find_library(PUYOCHECK_CMARK libcmark.a cmark REQUIRED)
find_library(PUYOCHECK_PCRE2 libpcre2-8.a pcre2-8 REQUIRED)
find_package(Boost 1.74 REQUIRED COMPONENTS program_options)

puyo_layer(base/text             PRIVATE ${PUYOCHECK_UTF8PROC})
puyo_layer(base/os               USES text)
puyo_layer(base/json             USES os PRIVATE nlohmann_json::nlohmann_json)
puyo_layer(base/embedded)
puyo_layer(base/jobs             PRIVATE TBB::tbb)
puyo_layer(engine/core)
puyo_layer(engine/simd           USES core PRIVATE puyo_highway)
puyo_layer(engine/solvers        USES simd PRIVATE puyo_highway)
puyo_layer(engine/reading        USES json embedded simd PRIVATE puyo_highway)
puyo_layer(results               USES text embedded core)
puyo_layer(search/generate       USES solvers)
puyo_layer(search/series         USES text generate)
puyo_layer(search/shrink         USES results generate)
puyo_layer(search/faults         USES results shrink)
puyo_layer(search/choosing       USES jobs faults)
puyo_layer(pipeline              USES jobs reading series faults PRIVATE TBB::tbb)
puyo_layer(programs/sandbox      USES os core PRIVATE PkgConfig::seccomp)
puyo_layer(programs/languages    USES json embedded results sandbox PRIVATE PkgConfig::sodium
           WITH programs/languages/*/*.cpp)
puyo_layer(programs/running      USES languages pipeline)
puyo_layer(judge/submissions     USES languages jobs
           PRIVATE ${CMAKE_DL_LIBS} ${PUYOCHECK_CMARK} ${PUYOCHECK_PCRE2})
puyo_layer(judge/trial           USES running faults)
puyo_layer(judge/lenient         USES trial)
puyo_layer(judge/grading         USES submissions lenient)
puyo_layer(diagnosis/watch       USES trial WITH diagnosis/watch/*/*.cpp)
puyo_layer(diagnosis/repair      USES trial WITH diagnosis/repair/*/*.cpp)
puyo_layer(diagnosis/explanation USES choosing grading watch repair)
puyo_layer(variants/fuzzing/harness USES text generate)  # linked on the user's machine; here for the warnings
puyo_layer(variants/fuzzing      USES explanation PRIVATE puyo_harness)
puyo_layer(variants/bench        USES running)
puyo_layer(variants/proving      USES fuzzing)
puyo_layer(report/terminal       USES results)
puyo_layer(report/page           USES embedded faults terminal PRIVATE nlohmann_json::nlohmann_json)
puyo_layer(report/formats        USES reading faults page PRIVATE pugixml::pugixml nlohmann_json::nlohmann_json)
puyo_layer(report/gradebook      USES formats PRIVATE ${CMAKE_DL_LIBS})
puyo_layer(report/export         USES text embedded solvers)
puyo_layer(serve/http            USES text)
puyo_layer(serve/site            USES http explanation formats PRIVATE PkgConfig::sodium nlohmann_json::nlohmann_json)
puyo_layer(cli                   USES bench proving gradebook export site PRIVATE Boost::program_options)
puyo_layer(cli/manual            USES cli)
# These layers wait for other programs or run once. Optimising them fully only lengthens the build.
foreach(name languages submissions lenient grading watch repair explanation harness fuzzing bench
             proving terminal page gradebook export http site cli manual)
  target_compile_options(puyo_${name} PRIVATE $<$<CONFIG:Release>:-O1>)
endforeach()
# Boost's error locations name each lambda by its file, which puts the checkout's path in the program.
target_compile_definitions(puyo_http PRIVATE BOOST_DISABLE_CURRENT_LOCATION)
target_include_directories(puyo_os SYSTEM INTERFACE ${LibArchive_INCLUDE_DIRS})

file(GLOB families CONFIGURE_DEPENDS programs/languages/*/family.cpp)
list(TRANSFORM families REPLACE ".*/(.+)/family.cpp" "\\1")
foreach(family IN LISTS families)
  string(APPEND family_declarations "const Family& ${family}_family();\n")
  string(APPEND family_list "&${family}_family(), ")
endforeach()
configure_file(programs/languages/families.cpp.in families.cpp @ONLY)
target_sources(puyo_languages PRIVATE ${CMAKE_CURRENT_BINARY_DIR}/families.cpp)

# What is compiled, run or written out later, on the user's machine.
file(GLOB_RECURSE embedded CONFIGURE_DEPENDS RELATIVE ${PROJECT_SOURCE_DIR}
     programs/languages/* judge/*/* diagnosis/* report/page/* serve/page/* report/export/kattis/*)
list(FILTER embedded EXCLUDE REGEX "\\.(cpp|h|in|pyc)$")
# The fuzzing harness, and what it is built from: the reference, the traits and the mutator.
file(GLOB harness CONFIGURE_DEPENDS RELATIVE ${PROJECT_SOURCE_DIR} variants/fuzzing/harness/*
     base/text/ascii.h engine/core/board.* engine/core/colour_set.* engine/core/trace.h
     engine/solvers/bfs.* search/generate/*)
# The prover is built at its first use, so that nothing else needs LLVM or CaDiCaL.
file(GLOB prover CONFIGURE_DEPENDS RELATIVE ${PROJECT_SOURCE_DIR} variants/proving/prover/*)
list(APPEND embedded ${harness} ${prover} corpus/suite.txt corpus/submissions/right/solution.c)
find_file(PUYOCHECK_ASM_JAR asm.jar PATHS /usr/share/java /usr/share/java/objectweb-asm REQUIRED NO_CMAKE_FIND_ROOT_PATH)
find_program(PUYOCHECK_MSGFMT msgfmt REQUIRED)
set(catalogue ${CMAKE_CURRENT_BINARY_DIR}/ko.mo)
add_custom_command(OUTPUT ${catalogue}
  COMMAND ${PUYOCHECK_MSGFMT} --check-format --endianness=little -o ${catalogue} ${PROJECT_SOURCE_DIR}/po/ko.po
  DEPENDS ${PROJECT_SOURCE_DIR}/po/ko.po VERBATIM)
string(JOIN "," embedded_list ${embedded} ${PUYOCHECK_ASM_JAR} ${catalogue})
list(TRANSFORM embedded PREPEND ${PROJECT_SOURCE_DIR}/)
add_custom_command(OUTPUT embedded_files.cpp
  COMMAND ${CMAKE_COMMAND} -DROOT=${PROJECT_SOURCE_DIR} -DFILES=${embedded_list}
          -DOUTPUT=embedded_files.cpp -P ${CMAKE_CURRENT_SOURCE_DIR}/base/embedded/embed.cmake
  DEPENDS base/embedded/embed.cmake ${embedded} ${PUYOCHECK_ASM_JAR} ${catalogue} VERBATIM)
target_sources(puyo_embedded PRIVATE embedded_files.cpp)
target_compile_options(puyo_embedded PRIVATE -Wno-overlength-strings)

add_executable(puyocheck cli/main.cpp)
target_link_libraries(puyocheck PRIVATE puyo_cli)
target_compile_definitions(puyocheck PRIVATE PUYOCHECK_VERSION="${PROJECT_VERSION}")
set_target_properties(puyocheck PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR})

add_executable(make_manual cli/manual/main.cpp)
target_link_libraries(make_manual PRIVATE puyo_manual)
# A cross build can make these only if it can run what it builds.
if(NOT CMAKE_CROSSCOMPILING OR CMAKE_CROSSCOMPILING_EMULATOR)
  foreach(name puyocheck.1 puyocheck.bash puyocheck.zsh)
    configure_file(cli/manual/${name} ${name}.in @ONLY)
    add_custom_command(OUTPUT ${PROJECT_BINARY_DIR}/${name}
      COMMAND make_manual ${name}.in ${PROJECT_BINARY_DIR}/${name}
      DEPENDS make_manual ${CMAKE_CURRENT_BINARY_DIR}/${name}.in VERBATIM)
    list(APPEND manual ${PROJECT_BINARY_DIR}/${name})
  endforeach()
  add_custom_target(puyocheck_manual ALL DEPENDS ${manual})
endif()
