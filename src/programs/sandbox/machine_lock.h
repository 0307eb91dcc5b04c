#pragma once

#include <mutex>
#include <shared_mutex>

namespace puyo {

// Every run of a submission goes through it, so that a borderline one can have no rival.
class MachineLock {
 public:
  std::shared_lock<std::shared_mutex> shared() {
    const std::scoped_lock turn(queue_);
    return std::shared_lock(machine_);
  }
  std::unique_lock<std::shared_mutex> exclusive() {
    const std::scoped_lock turn(queue_);
    return std::unique_lock(machine_);
  }

 private:
  std::mutex queue_;  // without it, a stream of readers would starve the writer
  std::shared_mutex machine_;
};

}  // namespace puyo
