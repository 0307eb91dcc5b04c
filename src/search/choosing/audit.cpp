#include "search/choosing/audit.h"

#include <algorithm>
#include <map>
#include <mutex>
#include <set>

#include "base/jobs/jobs.h"
#include "engine/solvers/bfs.h"
#include "search/choosing/chooser.h"
#include "search/generate/edits.h"
#include "search/generate/traits.h"

namespace puyo {
namespace {

Measures furthest_measures(std::span<const Board> boards) {
  Measures furthest{};
  std::mutex mutex;
  parallel_for_each(boards.size(), [&](std::size_t index) {
    const Measures measures = measure_traits(bfs::trace(boards[index]));
    const std::scoped_lock lock(mutex);
    std::ranges::transform(furthest, measures, furthest.begin(), std::ranges::max);
  });
  return furthest;
}

void find_flawed_boards(const BoardSet& set, AuditResult& result) {
  const auto place = [&](std::size_t index) {
    return AuditResult::Place{set.files[set.origins[index].file], set.origins[index].line};
  };
  std::map<Board, std::size_t> firsts;
  for (std::size_t index = 0; index < set.boards.size(); ++index) {
    const auto [first, is_new] = firsts.emplace(canonical(set.boards[index]), index);
    if (!is_new && result.duplicates++ < AuditResult::kMostPlaces)
      result.duplicate_places.push_back({place(index), place(first->second)});
    if (!is_settled(set.boards[index]) && result.floating++ < AuditResult::kMostPlaces)
      result.floating_places.push_back(place(index));
  }
}

}  // namespace

AuditResult audit(const BoardSet& set, std::span<const Board> suite) {
  AuditResult result;
  result.boards = set.boards.size();
  find_flawed_boards(set, result);

  const Measures reached = furthest_measures(set.boards);
  const Measures possible = furthest_measures(suite);
  for (std::size_t index = 0; index < kTraits.size(); ++index) {
    const int next = std::max(reached[index] + 1, kTraits[index].least_notable);
    if (next <= possible[index])
      result.uncovered_traits.push_back(
          {std::string(kTraits[index].name), trait_phrase(kTraits[index], next)});
  }

  const std::vector<Fault>& faults = all_faults();
  std::vector<char> is_caught(faults.size());
  parallel_for_each(faults.size(), [&](std::size_t index) {
    is_caught[index] = std::ranges::any_of(set.boards, [&](const Board& board) {
      return catches(board, bfs::chains(board), faults[index]);
    });
  });
  result.known_faults = faults.size();
  for (std::size_t index = 0; index < faults.size(); ++index) {
    if (is_caught[index] == 0)
      result.missed_faults.push_back(
          {std::string(faults[index].name), std::string(faults[index].advice)});
  }
  return result;
}

Kept most_telling(std::span<const Board> boards, std::size_t count) {
  std::vector<Board> chosen;
  std::set<Board> seen;
  const auto take = [&](const std::vector<std::size_t>& places) {
    for (const std::size_t place : places) {
      if (chosen.size() < count && seen.insert(boards[place]).second)
        chosen.push_back(boards[place]);
    }
  };
  std::set<Board> known;
  std::vector<Board> distinct;
  std::ranges::copy_if(boards, std::back_inserter(distinct),
                       [&](const Board& board) { return known.insert(board).second; });
  boards = distinct;
  const std::vector<std::size_t> catching = cover_faults(boards);
  take(catching);
  take(cover_traits(boards, count));
  return {chosen, catching.size()};
}

}  // namespace puyo
