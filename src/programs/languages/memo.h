#pragma once

#include <map>
#include <mutex>
#include <optional>
#include <string>

namespace puyo {

// Values that are slow to find, each found once, by whichever thread first asks.
template <class Value>
class Memo {
 public:
  template <class Find>
  const Value& get(const std::string& key, const Find& find) {
    std::unique_lock map_lock(mutex_);
    Entry& entry = entries_[key];
    map_lock.unlock();
    const std::scoped_lock lock(entry.mutex);
    if (!entry.value) entry.value.emplace(find());
    return *entry.value;
  }

 private:
  struct Entry {
    std::mutex mutex;
    std::optional<Value> value;
  };
  std::mutex mutex_;
  std::map<std::string, Entry> entries_;
};

}  // namespace puyo
