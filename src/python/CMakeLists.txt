# The compiled part of the Python module, which setup.py builds: the library, and the generator.
find_package(Python 3.10 REQUIRED COMPONENTS Interpreter Development.Module)
find_package(pybind11 2.10 CONFIG REQUIRED)

set(generator engine/core/colour_set search/series/series)
foreach(name aimed_profiles cell_set chains edits profiles rewinder)
  list(APPEND generator search/generate/${name})
endforeach()
list(TRANSFORM generator REPLACE "(.+)" "../\\1.cpp")
pybind11_add_module(_engine NO_EXTRAS module.cpp ${generator})
set_target_properties(_engine PROPERTIES UNITY_BUILD ON UNITY_BUILD_BATCH_SIZE 0)
set_source_files_properties(module.cpp PROPERTIES SKIP_UNITY_BUILD_INCLUSION ON
  COMPILE_OPTIONS -O1)  # it only calls, and compiles far sooner so
target_include_directories(_engine PRIVATE ..)
target_link_libraries(_engine PRIVATE puyocheck::puyocheck)
# The generator uses the library's copy of the engine.
target_compile_definitions(_engine PRIVATE puyo=puyocheck_engine PUYOCHECK_VERSION="${PROJECT_VERSION}")
