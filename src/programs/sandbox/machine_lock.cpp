#include "programs/sandbox/machine_lock.h"

#include <fcntl.h>

#include <cerrno>
#include <string>

#include "base/os/files.h"
#include "base/text/errors.h"

namespace puyo {

MachineLock::Held<std::shared_lock<std::shared_mutex>> MachineLock::shared() {
  const std::scoped_lock turn(queue_);
  return {std::shared_lock(machine_), lock_file(F_RDLCK)};
}

MachineLock::Held<std::unique_lock<std::shared_mutex>> MachineLock::exclusive() {
  const std::scoped_lock turn(queue_);
  return {std::unique_lock(machine_), lock_file(F_WRLCK)};
}

// Two bytes of the file stand for the two mutexes. A lock belongs to one opening of the file.
Descriptor MachineLock::lock_file(short type) const {
  if (!file_) return {};
  constexpr off_t kQueue = 0;
  constexpr off_t kMachine = 1;
  const std::string path = "/proc/self/fd/" + std::to_string(file_.get());
  Descriptor held(::open(path.c_str(), O_RDWR | O_CLOEXEC));
  const auto set = [&](off_t byte, short wanted) {
    struct flock range{};
    range.l_type = wanted;
    range.l_start = byte;
    range.l_len = 1;
    return TEMP_FAILURE_RETRY(::fcntl(held.get(), F_OFD_SETLKW, &range)) == 0;
  };
  if (!held || !set(kQueue, F_WRLCK) || !set(kMachine, type) || !set(kQueue, F_UNLCK))
    throw MachineError(system_error_text("cannot wait for the other submissions"));
  return held;
}

}  // namespace puyo
