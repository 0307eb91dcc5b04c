#pragma once

#include <span>
#include <stdexcept>
#include <string>
#include <string_view>

namespace puyo {

// A file of the project that was built into the program; src/CMakeLists.txt lists them.
struct EmbeddedFile {
  std::string_view path;  // from the project's root
  std::string_view bytes;
};

std::span<const EmbeddedFile> embedded_files();

inline std::string_view embedded_file(std::string_view path) {
  for (const EmbeddedFile& file : embedded_files()) {
    if (file.path == path) return file.bytes;
  }
  throw std::logic_error(std::string(path) + " was not embedded");
}

}  // namespace puyo
