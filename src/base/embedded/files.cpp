#include "base/embedded/files.h"

#include <stdexcept>
#include <string>

namespace puyo {

std::string_view embedded_file(std::string_view path) {
  for (const EmbeddedFile& file : embedded_files()) {
    if (file.path == path) return file.bytes;
  }
  throw std::logic_error(std::string(path) + " was not embedded");
}

}  // namespace puyo
