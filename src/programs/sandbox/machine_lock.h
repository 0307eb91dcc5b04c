#pragma once

#include <mutex>
#include <shared_mutex>

#include "base/os/descriptor.h"

namespace puyo {

// Builds and runs of submissions share it, so that a borderline run can have the machine to itself.
class MachineLock {
 public:
  // Processes that are given the same file share one lock. A process that dies gives up its part.
  explicit MachineLock(Descriptor file = {}) : file_(std::move(file)) {}

  template <class Lock>
  struct Held {
    Lock among_threads;
    Descriptor among_processes;
  };
  // They wait. Both throw MachineError.
  Held<std::shared_lock<std::shared_mutex>> shared();
  Held<std::unique_lock<std::shared_mutex>> exclusive();

 private:
  Descriptor lock_file(short type) const;

  std::mutex queue_;  // without it, a stream of readers would starve the writer
  std::shared_mutex machine_;
  Descriptor file_;
};

}  // namespace puyo
