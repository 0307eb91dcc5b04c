// The `simd` kernel's step, from its real source, as a variant: scripts/prove-kernel proves it.
//
// The board goes into lane PUYO_LANE. Each call leaves its board in all lanes of a global, so the
// prover must allow for any cells in the other lanes.
#include <cstring>

#include "engine/core/packed_boards.cpp"
#include "engine/solvers/simd_rules-inl.h"

#ifndef PUYO_LANE
#define PUYO_LANE 0
#endif

namespace {

namespace kernel = puyo::HWY_NAMESPACE;

constexpr std::size_t kStride = kernel::kLanes;
constexpr std::size_t kLane = PUYO_LANE;
static_assert(kLane < kStride);

struct alignas(64) Vectors {
  std::uint32_t lanes[puyo::kBoardLanes][kStride];
};

int count_bits(const Vectors& vectors) {
  int count = 0;
  for (int fold = 0; fold < puyo::kFolds; ++fold) {
    count += __builtin_popcount(vectors.lanes[puyo::lane_index(0, fold)][kLane] |
                                vectors.lanes[puyo::lane_index(1, fold)][kLane]);
  }
  return count;
}

void put(const char* cells, std::size_t place, Vectors& vectors) {
  puyo::Board board;
  for (int cell = 0; cell < puyo::kCells; ++cell) board[cell] = puyo::Cell{cells[cell]};
  const puyo::PackedBoard packed = puyo::pack(board);
  for (int lane = 0; lane < puyo::kBoardLanes; ++lane)
    std::memcpy(&vectors.lanes[lane][place], &packed[2 * lane], sizeof(std::uint32_t));
}

int step(char* cells, Vectors vectors) {
  put(cells, kLane, vectors);
  Vectors popped = vectors;
  kernel::Boards boards = kernel::load_boards(vectors.lanes[0], kStride);
  kernel::pop(boards);
  kernel::store_boards(boards, popped.lanes[0], kStride);
  for (int lane = 0; lane < puyo::kBoardLanes; ++lane)
    popped.lanes[lane][kLane] ^= vectors.lanes[lane][kLane];
  kernel::fall(boards);
  kernel::store_boards(boards, vectors.lanes[0], kStride);

  puyo::PackedBoard packed;
  for (int lane = 0; lane < puyo::kBoardLanes; ++lane)
    std::memcpy(&packed[2 * lane], &vectors.lanes[lane][kLane], sizeof(std::uint32_t));
  const puyo::Board board = puyo::unpack(packed);
  std::memcpy(cells, &board, puyo::kCells);
  return count_bits(popped);
}

}  // namespace

extern "C" int puyo_step(char* cells) {
  static Vectors left_over;
  const Vectors others = left_over;
  for (std::size_t place = 0; place < kStride; ++place) put(cells, place, left_over);
  return step(cells, others);
}

// A variant must have one. The kernel's own loop, which packs lanes, is not this.
extern "C" int puyo_chains(const char* start) {
  char cells[puyo::kCells];
  std::memcpy(cells, start, puyo::kCells);
  int steps = 0;
  while (step(cells, {}) > 0) ++steps;
  return steps;
}
