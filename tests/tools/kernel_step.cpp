// The `simd` kernel's step, from its real source, as a variant: scripts/prove-kernel proves it.
#include <cassert>
#include <cstring>

#include "engine/core/packed_boards.cpp"
#include "engine/solvers/simd_rules-inl.h"

namespace {

namespace kernel = puyo::HWY_NAMESPACE;
using kernel::kLanes;

struct alignas(64) Vectors {
  std::uint32_t words[puyo::kBoardLanes][kLanes];

  void put(const puyo::PackedBoard& packed, std::size_t lane) {
    for (int word = 0; word < puyo::kBoardLanes; ++word)
      std::memcpy(&words[word][lane], &packed[2 * word], sizeof(std::uint32_t));
  }
  puyo::PackedBoard get(std::size_t lane) const {
    puyo::PackedBoard packed;
    for (int word = 0; word < puyo::kBoardLanes; ++word)
      std::memcpy(&packed[2 * word], &words[word][lane], sizeof(std::uint32_t));
    return packed;
  }
};

puyo::PackedBoard packed_from(const char* cells) {
  puyo::Board board;
  for (int cell = 0; cell < puyo::kCells; ++cell) board[cell] = puyo::Cell{cells[cell]};
  return puyo::pack(board);
}

struct Step {
  puyo::PackedBoard popped, fallen;
};

Step step_in(std::size_t lane, const puyo::PackedBoard& start, Vectors vectors) {
  vectors.put(start, lane);
  kernel::Boards boards = kernel::load_boards(vectors.words[0], kLanes);
  kernel::pop(boards);
  kernel::store_boards(boards, vectors.words[0], kLanes);
  const puyo::PackedBoard popped = vectors.get(lane);
  kernel::fall(boards);
  kernel::store_boards(boards, vectors.words[0], kLanes);
  return {popped, vectors.get(lane)};
}

int count_popped(const puyo::PackedBoard& start, const Step& step) {
  int count = 0;
  for (int column = 0; column < puyo::kColumns; ++column) {
    const int low = puyo::word_index(0, column);
    const int middle = puyo::word_index(1, column);
    count +=
        __builtin_popcount((start[low] | start[middle]) ^ (step.popped[low] | step.popped[middle]));
  }
  return count;
}

}  // namespace

// Each call leaves its board in all lanes of a global, so the prover must allow for any cells in
// the lanes beside the one that is played.
extern "C" int puyo_step(char* cells) {
  static Vectors left_over;
  const puyo::PackedBoard start = packed_from(cells);
  const Step alone = step_in(0, start, {});
  for (std::size_t lane = 0; lane < kLanes; ++lane) {
    const Step among_others = step_in(lane, start, left_over);
    for (std::size_t word = 0; word < start.size(); ++word)
      assert(among_others.fallen[word] == alone.fallen[word]);
  }
  for (std::size_t lane = 0; lane < kLanes; ++lane) left_over.put(start, lane);
  const puyo::Board board = puyo::unpack(alone.fallen);
  std::memcpy(cells, &board, puyo::kCells);
  return count_popped(start, alone);
}

// A variant must have one. It is not the kernel's own loop, which also packs lanes together.
extern "C" int puyo_chains(const char* cells) {
  puyo::PackedBoard board = packed_from(cells);
  for (int steps = 0;; ++steps) {
    const Step step = step_in(0, board, {});
    if (count_popped(board, step) == 0) return steps;
    board = step.fallen;
  }
}
