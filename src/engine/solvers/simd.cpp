#include <utility>
#include <vector>

#include "engine/simd/packing.h"
#include "engine/solvers/simd_kernel.h"
#include "engine/solvers/table.h"

namespace puyo {
namespace {

void play(SimdTarget target, std::span<const Board> boards, std::span<Ending> endings) {
  std::vector<std::uint8_t> chains(boards.size());
  PackedBoards packed;
  PackedBoards finals;
  simd::pack(target, std::as_bytes(boards), packed);
  simd::play(target, packed, chains, &finals);
  for (std::size_t index = 0; index < boards.size(); ++index) {
    endings[index] = {chains[index], finals[index]};
  }
}

// Says whether the board changed.
bool apply(SimdTarget target, simd::Part part, Board& board) {
  PackedBoards packed({&board, 1});
  simd::apply(target, part, packed);
  return std::exchange(board, packed[0]) != packed[0];
}

}  // namespace

Solver simd_solver(SimdTarget target) {
  const Pop pop = [target](Board& board) { return apply(target, simd::Part::pop, board); };
  const Fall fall = [target](Board& board) { apply(target, simd::Part::fall, board); };
  return {
      .name = "simd",
      .summary = "one board in each lane of a vector; the fastest",
      .count = [target](const PackedBoards& boards,
                        std::span<std::uint8_t> chains) { simd::play(target, boards, chains); },
      .play = [target](std::span<const Board> boards,
                       std::span<Ending> endings) { play(target, boards, endings); },
      .trace = [pop, fall](const Board& board) { return trace_steps(pop, fall, board); },
      .fall = fall,
      .count_letters =
          [target](std::span<const Board> boards, std::span<std::uint8_t> chains) {
            PackedBoards packed;
            simd::pack(target, std::as_bytes(boards), packed);
            simd::play(target, packed, chains);
          },
  };
}

}  // namespace puyo
