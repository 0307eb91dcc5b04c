#include "search/choosing/chooser.h"

#include <algorithm>
#include <functional>
#include <queue>
#include <unordered_map>

#include "base/jobs/jobs.h"
#include "engine/solvers/table.h"
#include "search/choosing/decisive_traits.h"

namespace puyo {
namespace {

using Features = std::vector<std::uint32_t>;

// A feature that has been covered n times is worth `worths[n]`, or nothing past their end.
std::vector<std::size_t> cover(std::span<const Board> pool, std::size_t count,
                               const std::function<Features(const Board&)>& features_of,
                               const std::vector<int>& worths, int least_worth) {
  std::vector<Features> features(pool.size());
  parallel_for_each(pool.size(), [&](std::size_t at) { features[at] = features_of(pool[at]); });
  // Numbered from 0, features can index an array.
  std::unordered_map<std::uint32_t, std::uint32_t> numbers;
  for (Features& own : features) {
    for (std::uint32_t& feature : own)
      feature = numbers.try_emplace(feature, numbers.size()).first->second;
  }
  std::vector<std::size_t> covered(numbers.size());
  const auto worth = [&](std::size_t index) {
    int sum = 0;
    for (const std::uint32_t feature : features[index])
      sum += covered[feature] < worths.size() ? worths[covered[feature]] : 0;
    return sum;
  };
  // Worth only ever falls, so a stale value is an upper bound. Of equals, the earliest goes first.
  std::priority_queue<std::pair<int, std::size_t>> queue;
  for (std::size_t index = 0; index < pool.size(); ++index) queue.emplace(worth(index), ~index);
  std::vector<std::size_t> chosen;
  while (chosen.size() < count && !queue.empty() && queue.top().first >= least_worth) {
    const int stale = queue.top().first;
    const std::size_t index = ~queue.top().second;
    queue.pop();
    if (const int now = worth(index); now < stale) {
      queue.emplace(now, ~index);
      continue;
    }
    chosen.push_back(index);
    for (const std::uint32_t feature : features[index]) ++covered[feature];
  }
  return chosen;
}

Features faults_caught(const Board& board) {
  Features caught;
  const int chains = bfs::chains(board);
  for (std::uint32_t fault = 0; fault < all_faults().size(); ++fault) {
    if (!gives_answer(all_faults()[fault], board, chains)) caught.push_back(fault);
  }
  return caught;
}

}  // namespace

std::vector<std::optional<std::size_t>> first_to_catch(std::span<const Board> pool) {
  std::vector<std::uint8_t> chains(pool.size());
  simd_solver(best_target()).count_letters(pool, chains);
  std::vector<std::optional<std::size_t>> firsts(all_faults().size());
  parallel_for_each(firsts.size(), [&](std::size_t fault) {
    for (std::size_t at = 0; at < pool.size() && !firsts[fault]; ++at) {
      if (!gives_answer(all_faults()[fault], pool[at], chains[at])) firsts[fault] = at;
    }
  });
  return firsts;
}

std::vector<std::size_t> cover_traits(std::span<const Board> pool, std::size_t count) {
  // A second board with a trait is still worth something: two mistakes can cancel out on the first.
  const std::vector<int> falling_worths{256, 32, 4, 1};
  return cover(pool, count, decisive_traits, falling_worths, /*least_worth=*/0);
}

std::vector<std::size_t> cover_faults(std::span<const Board> pool) {
  return cover(pool, pool.size(), faults_caught, /*worths=*/{1}, /*least_worth=*/1);
}

}  // namespace puyo
