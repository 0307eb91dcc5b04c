// Both kinds of Board are their 72 letters and nothing else, so one converts to the other as bits.
#include <algorithm>
#include <bit>
#include <stdexcept>

#include "engine/simd/packing.h"
#include "engine/solvers/bfs.h"
#include "engine/solvers/simd_kernel.h"
#include "library/bad_letter.h"
#include "puyocheck/puyocheck.h"

namespace puyocheck {
namespace {

[[noreturn]] void refuse_letters(std::string_view cells) {
  for (std::size_t at = 0; at < cells.size(); ++at) {
    if (puyo::is_cell_letter(cells[at])) continue;
    throw std::invalid_argument("board " + std::to_string(at / puyo::kCells) + ": line " +
                                std::to_string(at % puyo::kCells / puyo::kColumns + 1) + ": " +
                                bad_letter(cells[at]));
  }
  throw std::invalid_argument("the boards changed while they were read");
}

}  // namespace

int answer(const Board& board) { return puyo::bfs::chains(std::bit_cast<puyo::Board>(board)); }

std::vector<int> answers(std::span<const Board> boards) {
  return answers_of_cells({reinterpret_cast<const char*>(boards.data()), boards.size_bytes()});
}

std::vector<int> answers_of_cells(std::string_view cells) {
  static const puyo::SimdTarget kTarget = puyo::best_target();
  const std::size_t boards = cells.size() / puyo::kCells;
  std::array<std::uint8_t, 2048> chains;  // so few boards stay in the cache once packed
  puyo::PackedBoards packed;
  std::vector<int> all;
  all.reserve(boards);
  while (all.size() < boards) {
    const std::size_t count = std::min(chains.size(), boards - all.size());
    const std::span batch =
        std::span(cells).subspan(all.size() * puyo::kCells, count * puyo::kCells);
    if (!puyo::simd::pack(kTarget, std::as_bytes(batch), packed)) refuse_letters(cells);
    puyo::simd::play(kTarget, packed, chains);
    all.insert(all.end(), chains.begin(), chains.begin() + count);
  }
  if (const std::size_t rest = cells.size() % puyo::kCells; rest != 0) {
    throw std::invalid_argument("board " + std::to_string(boards) + ": a board has 72 cells, not " +
                                std::to_string(rest));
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
