#pragma once

#include <memory>
#include <mutex>
#include <vector>

namespace puyo {

// As many runners as there are threads that need one at the same time.
template <class Runner>
class Pool {
 public:
  // Lends `use` an idle runner, or else a new one made from `parts`.
  template <class Use, class... Parts>
  auto lend(const Use& use, const Parts&... parts) {
    std::unique_lock lock(mutex_);
    if (idle_.empty()) idle_.push_back(std::make_unique<Runner>(parts...));
    std::unique_ptr<Runner> runner = std::move(idle_.back());
    idle_.pop_back();
    lock.unlock();
    auto result = use(*runner);
    lock.lock();
    idle_.push_back(std::move(runner));
    return result;
  }

 private:
  std::mutex mutex_;
  std::vector<std::unique_ptr<Runner>> idle_;
};

}  // namespace puyo
