#include "base/os/descriptor.h"

#include <fcntl.h>
#include <sys/mman.h>

#include <array>

#include "base/os/files.h"
#include "base/text/errors.h"

namespace puyo {
namespace {

Descriptor raised(int number) {
  constexpr int kLowest = 10;  // above the numbers that a child's descriptors are moved to
  Descriptor end(number);
  return number < 0 || number >= kLowest ? std::move(end)
                                         : Descriptor(::fcntl(number, F_DUPFD_CLOEXEC, kLowest));
}

}  // namespace

Pipe make_pipe() {
  std::array<int, 2> ends{-1, -1};
  const bool made = ::pipe2(ends.data(), O_CLOEXEC) == 0;
  Pipe pipe{raised(ends[0]), raised(ends[1])};
  if (!made || !pipe.read || !pipe.write)
    throw MachineError(system_error_text("cannot make a pipe"));
  return pipe;
}

Descriptor memory_file(std::string_view bytes) {
  Descriptor file(::memfd_create("puyocheck", MFD_CLOEXEC));
  if (!file || !write_all(file.get(), bytes) || ::lseek(file.get(), 0, SEEK_SET) != 0) {
    throw MachineError(system_error_text("cannot make a file in memory"));
  }
  return file;
}

}  // namespace puyo
