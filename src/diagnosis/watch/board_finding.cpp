#include "diagnosis/watch/board_finding.h"

#include <algorithm>
#include <map>
#include <set>
#include <unordered_map>

#include "engine/solvers/bfs.h"
#include "search/generate/random.h"

namespace puyo {
namespace {

// Each costs a run, and they must offer many more patterns than the 72 cells need.
constexpr std::size_t kRuns = 7;
constexpr int kFewestColours = 3;  // in a cell, or a flag could pass for it
using Values = std::array<int, kRuns>;

// Each value becomes the first run that has it, so any colour code gives the same pattern.
Values pattern_of(const Values& values) {
  Values pattern{};
  for (std::size_t run = 0; run < kRuns; ++run)
    pattern[run] = static_cast<int>(std::ranges::find(values, values[run]) - values.begin());
  return pattern;
}

Values colours_of(const std::vector<Board>& boards, int cell) {
  Values colours{};
  for (std::size_t run = 0; run < kRuns; ++run) colours[run] = colour_index(boards[run][cell]);
  return colours;
}

using Candidates = std::array<std::map<Address, Values>, kCells>;

Candidates candidates_for_cells(const std::vector<WatchLog>& runs,
                                const std::vector<Board>& boards) {
  std::unordered_map<Address, Values> memory;
  for (std::size_t run = 0; run < kRuns; ++run) {
    for (const WatchLog::Write& write : runs[run].writes) {
      for (const auto& [address, value] : write.values) memory[address][run] = value;
    }
  }
  std::map<Values, int> cells_by_pattern;
  for (int cell = 0; cell < kCells; ++cell)
    cells_by_pattern[pattern_of(colours_of(boards, cell))] = cell;
  Candidates candidates;
  for (const auto& [address, values] : memory) {
    if (const auto cell = cells_by_pattern.find(pattern_of(values)); cell != cells_by_pattern.end())
      candidates[cell->second][address] = values;
  }
  return candidates;
}

// The addresses must be evenly spaced, and share one code.
std::optional<BoardCopy> copy_at(const Candidates& candidates, const std::vector<Board>& boards,
                                 Address first, Address right, Address below) {
  BoardCopy copy;
  std::map<int, int> codes;
  for (int cell = 0; cell < kCells; ++cell) {
    copy.addresses[cell] =
        first + cell / kColumns * (below - first) + cell % kColumns * (right - first);
    const auto found = candidates[cell].find(copy.addresses[cell]);
    if (found == candidates[cell].end()) return std::nullopt;
    const Values colours = colours_of(boards, cell);
    for (std::size_t run = 0; run < kRuns; ++run) {
      if (codes.emplace(colours[run], found->second[run]).first->second != found->second[run])
        return std::nullopt;
      copy.codes[colours[run]] = found->second[run];
    }
  }
  return copy;
}

}  // namespace

std::vector<Board> finding_boards(const ColourSet& colours) {
  if (colours.size() < kFewestColours) return {};
  Random random(11559, 0);
  std::vector<Board> boards(kRuns);
  std::set<Values> patterns;
  for (int cell = 0; cell < kCells;) {
    for (Board& board : boards) board[cell] = random.pick(colours);
    boards[0][cell] = colours[(2 * (cell / kColumns) + cell % kColumns) % colours.size()];
    const Values values = colours_of(boards, cell);
    const bool pops = std::ranges::any_of(boards, [](Board board) { return bfs::pop(board); });
    if (!pops && std::set(values.begin(), values.end()).size() >= kFewestColours &&
        patterns.insert(pattern_of(values)).second)
      ++cell;
  }
  return boards;
}

std::vector<BoardCopy> find_board_copies(const std::vector<WatchLog>& runs) {
  constexpr std::size_t kMostCandidates = 100;  // for a cell; every triple of them is tried
  std::vector<Board> boards(runs.size());
  std::ranges::transform(runs, boards.begin(), &WatchLog::board);
  const Candidates candidates = candidates_for_cells(runs, boards);
  std::vector<BoardCopy> copies;
  if (std::max({candidates[0].size(), candidates[1].size(), candidates[kColumns].size()}) >
      kMostCandidates)
    return copies;
  for (const auto& first : candidates[0]) {
    for (const auto& right : candidates[1]) {
      for (const auto& below : candidates[kColumns]) {
        if (const auto copy = copy_at(candidates, boards, first.first, right.first, below.first))
          copies.push_back(*copy);
      }
    }
  }
  return copies;
}

}  // namespace puyo
