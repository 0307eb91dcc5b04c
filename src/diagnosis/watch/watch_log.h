#pragma once

#include <cstdint>
#include <string_view>
#include <utility>
#include <vector>

#include "diagnosis/watch/watcher.h"
#include "engine/core/candidate.h"

namespace puyo {

using Address = std::uint64_t;

// One watched run; diagnosis/watch/watcher.h says what each part means.
struct WatchLog {
  // No search of 72 cells goes this deep, and a Java stack trace ends at 1,024.
  static constexpr std::uint64_t kDeepestSearch = 1000;
  // A watcher logs no more, so that an endless loop cannot fill the disk.
  static constexpr std::size_t kMostWrites = 20'000;

  struct Write {
    std::vector<Site> stack;
    std::vector<std::pair<Address, int>> values;
  };
  struct Visits {
    Site site = 0;
    std::uint64_t count = 0;
    std::vector<std::size_t> writes_before;
  };

  Board board;
  Outcome outcome;
  std::vector<Write> writes;
  std::vector<Visits> visits;  // in the order of the first visits
  std::vector<Site> loop;      // empty unless it was stopped
  std::uint64_t depth = 0;
  std::vector<Site> last_stack, last_sites;

  const Visits* visits_to(Site site) const;
  std::vector<Site> visited() const;
  std::uint64_t all_visits() const;
  bool is_in_recursion() const { return depth > kDeepestSearch; }
};

// The text is in the hands of the code under test, so nothing in it is taken on trust.
WatchLog parse_watch_log(std::string_view text);

}  // namespace puyo
