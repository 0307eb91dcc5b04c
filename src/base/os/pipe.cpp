#include "base/os/pipe.h"

#include <fcntl.h>

#include <array>

#include "base/os/files.h"
#include "base/text/errors.h"

namespace puyo {
namespace {

Descriptor raised(int number) {
  constexpr int kLowest = 10;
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

std::vector<char*> c_strings(std::vector<std::string>& words) {
  std::vector<char*> pointers;
  pointers.reserve(words.size() + 1);
  for (std::string& word : words) pointers.push_back(word.data());
  pointers.push_back(nullptr);
  return pointers;
}

}  // namespace puyo
