// Prints the built-in suite. Boards are chosen from a generated pool, each for the decisive traits
// that the boards before it have least. The catalogue of faults only decides which come first.
#include <algorithm>
#include <cstdio>
#include <queue>
#include <set>
#include <unordered_map>

#include "batch/jobs.h"
#include "search/faults/fault.h"
#include "search/generate/profiles.h"
#include "search/shrink/failure.h"
#include "tools/decisive_traits.h"

namespace puyo {
namespace {

constexpr std::size_t kSuiteBoards = 1200;
constexpr std::uint64_t kPoolBoards = 48'000;
constexpr std::uint64_t kSeed = 11559;

std::vector<Board> make_pool() {
  std::vector<Board> pool(kPoolBoards);
  parallel_for_each(pool.size(),
                    [&](std::size_t index) { pool[index] = mixed_board(kSeed, index); });
  pool.emplace_back();
  for (const CellSet shape : floor_shapes()) {
    Random random(kSeed, pool.size());
    if (Rewinder lone; lone.insert(shape, kColours.size(), random)) pool.push_back(lone.board());
  }
  const std::set<Board> distinct(pool.begin(), pool.end());
  return {distinct.begin(), distinct.end()};
}

std::vector<Board> cover_traits(const std::vector<Board>& pool, std::size_t count) {
  std::vector<std::vector<std::uint32_t>> traits(pool.size());
  parallel_for_each(pool.size(),
                    [&](std::size_t index) { traits[index] = decisive_traits(pool[index]); });

  // A second board with a trait is still worth something: two mistakes can cancel out on the first.
  std::unordered_map<std::uint32_t, int> covered;
  const auto worth = [&](std::size_t index) {
    int sum = 0;
    for (const std::uint32_t trait : traits[index]) sum += 256 >> std::min(3 * covered[trait], 9);
    return sum;
  };
  // Worth only ever falls, so a stale value is an upper bound.
  std::priority_queue<std::pair<int, std::size_t>> queue;
  for (std::size_t index = 0; index < pool.size(); ++index) queue.emplace(worth(index), index);
  std::vector<Board> chosen;
  while (chosen.size() < count) {
    const auto [stale, index] = queue.top();
    queue.pop();
    if (const int now = worth(index); now < stale) {
      queue.emplace(now, index);
      continue;
    }
    chosen.push_back(pool[index]);
    for (const std::uint32_t trait : traits[index]) ++covered[trait];
  }
  const auto times = [&](int least) {
    return std::count_if(covered.begin(), covered.end(),
                         [&](auto pair) { return pair.second >= least; });
  };
  std::fprintf(stderr, "%zu boards have %td of the pool's %td traits, %td of them twice or more\n",
               chosen.size(), times(1), times(0), times(2));
  return chosen;
}

void move_fault_catchers_first(std::vector<Board>& boards) {
  std::vector<Fault> uncaught = all_faults();
  const auto catches = [](const Board& board, const Fault& fault) {
    const auto failure = judge_outcome(board, play_fault(fault, board));
    return failure && !failure->is_wrong_step();
  };
  for (auto next = boards.begin(); !uncaught.empty(); ++next) {
    auto best = boards.end();
    std::ptrdiff_t most = 0;
    for (auto board = next; board != boards.end(); ++board) {
      const auto caught = std::count_if(uncaught.begin(), uncaught.end(),
                                        [&](const Fault& fault) { return catches(*board, fault); });
      if (caught > most) best = board;
      most = std::max(most, caught);
    }
    if (best == boards.end()) return;  // the tests name the fault
    std::rotate(next, best, best + 1);
    std::erase_if(uncaught, [&](const Fault& fault) { return catches(*next, fault); });
  }
}

}  // namespace
}  // namespace puyo

int main() {
  using namespace puyo;
  std::vector<Board> boards = cover_traits(make_pool(), kSuiteBoards - 1);
  move_fault_catchers_first(boards);
  boards.insert(boards.begin(), sample_board());
  for (const Board& board : boards) std::fputs(board_text(board).c_str(), stdout);
  return std::fflush(stdout) == 0 ? 0 : 1;
}
