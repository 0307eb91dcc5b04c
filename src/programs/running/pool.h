#pragma once

#include <memory>
#include <mutex>
#include <vector>

#include "programs/languages/program.h"

namespace puyo {

struct ChildWithFolder {
  explicit ChildWithFolder(const Policy& policy) : child(in_folder(policy, folder.path())) {}

  ScratchFolder folder;
  Child child;
};

// As many workers as there are threads that need one at the same time.
template <class Worker>
class Pool {
 public:
  // Lends `use` an idle worker, or else a new one made from `parts`.
  template <class Use, class... Parts>
  auto lend(const Use& use, const Parts&... parts) {
    std::unique_lock lock(mutex_);
    if (idle_.empty()) idle_.push_back(std::make_unique<Worker>(parts...));
    std::unique_ptr<Worker> worker = std::move(idle_.back());
    idle_.pop_back();
    lock.unlock();
    auto result = use(*worker);
    lock.lock();
    idle_.push_back(std::move(worker));
    return result;
  }

 private:
  std::mutex mutex_;
  std::vector<std::unique_ptr<Worker>> idle_;
};

}  // namespace puyo
