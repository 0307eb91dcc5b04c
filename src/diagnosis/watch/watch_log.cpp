#include "diagnosis/watch/watch_log.h"

#include <algorithm>
#include <charconv>

namespace puyo {
namespace {

void add_record(char letter, const std::vector<std::uint64_t>& numbers, WatchLog& log) {
  if (letter == 'W') log.writes.push_back({numbers, {}});
  if (letter == 'L') log.loop = numbers;
  if (letter == 'D' && !numbers.empty()) log.depth = numbers[0];
  if (letter == 'X' && log.last_stack.empty()) log.last_stack = numbers;
  if (letter == 'R') log.last_sites = numbers;
  if (letter == 'P' && numbers.size() == 2) {
    if (log.writes.empty()) log.writes.emplace_back();
    log.writes.back().values.emplace_back(numbers[0], static_cast<int>(numbers[1]));
  }
  if (letter == 'V' && numbers.size() > 2) {
    std::vector<std::size_t> times(numbers.begin() + 2, numbers.end());
    if (std::ranges::is_sorted(times) && times.back() <= log.writes.size() &&
        times.size() <= numbers[1])
      log.visits.push_back({numbers[0], numbers[1], times});
  }
}

}  // namespace

const WatchLog::Visits* WatchLog::visits_to(Site site) const {
  const auto found = std::ranges::find(visits, site, &Visits::site);
  return found == visits.end() ? nullptr : &*found;
}

std::vector<Site> WatchLog::visited() const {
  std::vector<Site> sites(visits.size());
  std::ranges::transform(visits, sites.begin(), &Visits::site);
  return sites;
}

std::uint64_t WatchLog::all_visits() const {
  std::uint64_t sum = 0;
  for (const Visits& one : visits) sum += one.count;
  return sum;
}

WatchLog parse_watch_log(std::string_view text) {
  WatchLog log;
  std::vector<std::uint64_t> numbers;
  for (const char* at = text.data(); at < text.data() + text.size(); ++at) {
    const char* end = std::find(at, text.data() + text.size(), '\n');
    const char letter = *at;
    numbers.clear();
    for (++at; at < end && *at == ' ';)
      at = std::from_chars(at + 1, end, numbers.emplace_back()).ptr;
    at = end;
    if (std::max(log.writes.size(), log.visits.size()) > WatchLog::kMostWrites) return {};
    add_record(letter, numbers, log);
  }
  return log;
}

}  // namespace puyo
