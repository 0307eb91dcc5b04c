# Writes OUTPUT, a C++ file that defines embedded_files() as the FILES (joined by commas) in ROOT.
# A file from elsewhere is known by its name alone.
string(REPLACE "," ";" FILES "${FILES}")
set(rows "")
foreach(path IN LISTS FILES)
  cmake_path(ABSOLUTE_PATH path BASE_DIRECTORY ${ROOT} OUTPUT_VARIABLE file)
  if(IS_ABSOLUTE ${path})
    cmake_path(GET path FILENAME path)
  endif()
  file(READ ${file} hex HEX)
  string(LENGTH "${hex}" size)
  math(EXPR size "${size} / 2")
  string(REGEX REPLACE "(..)" "\\\\x\\1" escaped "${hex}")
  string(APPEND rows "    {\"${path}\", {\"${escaped}\", ${size}}},\n")
endforeach()
file(WRITE ${OUTPUT} "#include \"base/embedded/files.h\"
std::span<const puyo::EmbeddedFile> puyo::embedded_files() {
  static constexpr EmbeddedFile kFiles[] = {
${rows}  };
  return kFiles;
}
")
