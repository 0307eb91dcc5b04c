#include "search/choosing/audit.h"

#include <algorithm>
#include <atomic>
#include <mutex>
#include <set>
#include <unordered_set>

#include "base/jobs/jobs.h"
#include "search/choosing/chooser.h"
#include "search/generate/edits.h"
#include "search/generate/traits.h"

namespace puyo {
namespace {

constexpr std::size_t kPieceBoards = 512;  // one board is too little work for a task

// Gives the start and end of each piece, in parallel.
void for_each_piece(std::size_t boards, const std::function<void(std::size_t, std::size_t)>& work) {
  parallel_for_each((boards + kPieceBoards - 1) / kPieceBoards, [&](std::size_t piece) {
    work(piece * kPieceBoards, std::min((piece + 1) * kPieceBoards, boards));
  });
}

// It may stop once every measure is as large as in `enough`.
Measures furthest_measures(std::span<const Board> boards, const std::optional<Measures>& enough) {
  Measures furthest{};
  std::mutex mutex;
  std::atomic<bool> has_enough = false;
  for_each_piece(boards.size(), [&](std::size_t first, std::size_t end) {
    if (has_enough) return;
    Measures own{};
    for (std::size_t index = first; index < end; ++index)
      std::ranges::transform(own, measure_traits(boards[index]), own.begin(), std::ranges::max);
    const std::scoped_lock lock(mutex);
    std::ranges::transform(furthest, own, furthest.begin(), std::ranges::max);
    has_enough = enough && std::ranges::equal(furthest, *enough, std::greater_equal{});
  });
  return furthest;
}

// For each board, the index of the first that equals it.
std::vector<std::size_t> first_equals(std::span<const Board> boards) {
  const auto hash = [&](std::size_t at) {
    return std::hash<std::string_view>{}(boards[at].letters());
  };
  const auto equal = [&](std::size_t a, std::size_t b) { return boards[a] == boards[b]; };
  std::unordered_set<std::size_t, decltype(hash), decltype(equal)> seen(boards.size(), hash, equal);
  std::vector<std::size_t> firsts(boards.size());
  for (std::size_t at = 0; at < boards.size(); ++at) firsts[at] = *seen.insert(at).first;
  return firsts;
}

void find_flawed_boards(const BoardSet& set, AuditResult& result) {
  const auto place = [&](std::size_t index) {
    return AuditResult::FileLine{set.files[set.origins[index].file], set.origins[index].line};
  };
  std::vector<Board> forms(set.boards.size());
  for_each_piece(forms.size(), [&](std::size_t first, std::size_t end) {
    for (std::size_t index = first; index < end; ++index)
      forms[index] = canonical(set.boards[index]);
  });
  const std::vector<std::size_t> firsts = first_equals(forms);
  for (std::size_t index = 0; index < set.boards.size(); ++index) {
    if (firsts[index] != index && result.duplicates++ < AuditResult::kMostPlaces)
      result.duplicate_places.push_back({place(index), place(firsts[index])});
    if (!is_settled(set.boards[index]) && result.floating++ < AuditResult::kMostPlaces)
      result.floating_places.push_back(place(index));
  }
}

}  // namespace

AuditResult audit(const BoardSet& set, std::span<const Board> suite) {
  AuditResult result;
  result.boards = set.boards.size();
  find_flawed_boards(set, result);

  const Measures possible = furthest_measures(suite, std::nullopt);
  const Measures reached = furthest_measures(set.boards, possible);
  for (std::size_t index = 0; index < kTraits.size(); ++index) {
    const int next = std::max(reached[index] + 1, kTraits[index].least_notable);
    if (next <= possible[index])
      result.uncovered_traits.push_back(
          {std::string(kTraits[index].name), trait_phrase(kTraits[index], next)});
  }

  const std::vector<Fault>& faults = all_faults();
  const std::vector<std::optional<std::size_t>> catching = first_to_catch(set.boards);
  result.known_faults = faults.size();
  for (std::size_t index = 0; index < faults.size(); ++index) {
    if (!catching[index])
      result.missed_faults.push_back({std::string(faults[index].name), faults[index].advice()});
  }
  return result;
}

Kept most_telling(std::span<const Board> boards, std::size_t count) {
  std::vector<Board> distinct;
  const std::vector<std::size_t> firsts = first_equals(boards);
  for (std::size_t index = 0; index < boards.size(); ++index) {
    if (firsts[index] == index) distinct.push_back(boards[index]);
  }
  // Playing every fault on every board would take most of the time. These catch as many faults.
  constexpr std::size_t kTellingTried = 1000;
  const std::vector<std::size_t> telling = cover_traits(distinct, std::max(count, kTellingTried));
  std::set<std::size_t> indices(telling.begin(),
                                telling.begin() + std::min(telling.size(), kTellingTried));
  for (const std::optional<std::size_t> first : first_to_catch(distinct)) {
    if (first) indices.insert(*first);
  }
  std::vector<Board> tried;
  tried.reserve(indices.size());
  for (const std::size_t index : indices) tried.push_back(distinct[index]);

  Kept kept;
  std::set<Board> seen;
  const auto take = [&](const Board& board) {
    if (kept.boards.size() < count && seen.insert(board).second) kept.boards.push_back(board);
  };
  const std::vector<std::size_t> catching = cover_faults(tried);
  for (const std::size_t index : catching) take(tried[index]);
  for (const std::size_t index : telling) take(distinct[index]);
  kept.needed = catching.size();
  return kept;
}

}  // namespace puyo
