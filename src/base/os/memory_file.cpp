#include "base/os/memory_file.h"

#include <sys/mman.h>

#include "base/os/files.h"
#include "base/text/errors.h"

namespace puyo {

Descriptor memory_file(std::string_view bytes) {
  Descriptor file(::memfd_create("puyocheck", MFD_CLOEXEC));
  if (!file || !write_all(file.get(), bytes) || ::lseek(file.get(), 0, SEEK_SET) != 0) {
    throw MachineError(system_error_text("cannot make a file in memory"));
  }
  return file;
}

}  // namespace puyo
