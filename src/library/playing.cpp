// Both kinds of Board are their 72 letters and nothing else, so one converts to the other as bits.
#include <algorithm>
#include <bit>

#include "engine/simd/packing.h"
#include "engine/solvers/bfs.h"
#include "engine/solvers/simd_kernel.h"
#include "puyocheck/puyocheck.h"

namespace puyocheck {

int answer(const Board& board) { return puyo::bfs::chains(std::bit_cast<puyo::Board>(board)); }

std::vector<int> answers(std::span<const Board> boards) {
  static const puyo::SimdTarget kTarget = puyo::best_target();
  std::array<std::uint8_t, 2048> chains;  // so few boards stay in the cache once packed
  puyo::PackedBoards packed;
  std::vector<int> all;
  all.reserve(boards.size());
  while (all.size() < boards.size()) {
    const std::size_t count = std::min(chains.size(), boards.size() - all.size());
    puyo::simd::pack(kTarget, std::as_bytes(boards.subspan(all.size(), count)), packed);
    puyo::simd::play(kTarget, packed, chains);
    all.insert(all.end(), chains.begin(), chains.begin() + count);
  }
  return all;
}

std::vector<Step> steps(const Board& board) {
  std::vector<Step> all;
  for (const puyo::Step& step : puyo::bfs::trace(std::bit_cast<puyo::Board>(board)).steps)
    all.push_back({std::bit_cast<Board>(step.popped), std::bit_cast<Board>(step.fallen)});
  return all;
}

}  // namespace puyocheck
