// Inputs are clean board files, and stay so.
#include <algorithm>

#include "search/generate/mutate.h"
#include "search/generate/profiles.h"
#include "target.h"

namespace puyo {
namespace {

// Some columns of each.
Board cross(const Board& first, const Board& second, Random& random) {
  Board child = first;
  const int cut = random.between(1, kColumns - 1);
  for (int cell = 0; cell < kCells; ++cell) {
    if (cell % kColumns >= cut) child[cell] = second[cell];
  }
  return child;
}

constexpr std::size_t kMostBoards = 34;  // past the widest vector

void change(std::vector<Board>& boards, Random& random) {
  if (boards.empty()) boards.emplace_back();
  Board& board = boards[random.one_in(2) ? 0 : random.below(static_cast<int>(boards.size()))];
  switch (random.below(16)) {
    case 0: board = mixed_board(0, random.next()); break;
    case 1:
    case 2: board[random.below(kCells)] = Cell::empty; break;
    case 3:
      boards.resize(std::min(2 * boards.size() + 1, kMostBoards), mutate(board, random));
      break;
    case 4: boards = {board}; break;
    default: board = mutate(board, random);
  }
}

std::size_t store(const std::vector<Board>& boards, std::uint8_t* data, std::size_t max_size) {
  std::string text;
  for (const Board& board : boards) {
    if (text.size() + RecordLayout{}.bytes() <= max_size) text += board_text(board);
  }
  std::copy(text.begin(), text.end(), data);
  return text.size();
}

}  // namespace
}  // namespace puyo

extern "C" std::size_t LLVMFuzzerCustomMutator(std::uint8_t* data, std::size_t size,
                                               std::size_t max_size, unsigned seed) {
  using namespace puyo;
  Random random(seed);
  std::vector<Board> boards = boards_of(as_text(data, size));
  change(boards, random);
  return store(boards, data, max_size);
}

extern "C" std::size_t LLVMFuzzerCustomCrossOver(const std::uint8_t* first, std::size_t first_size,
                                                 const std::uint8_t* second,
                                                 std::size_t second_size, std::uint8_t* out,
                                                 std::size_t max_size, unsigned seed) {
  using namespace puyo;
  Random random(seed);
  std::vector<Board> boards = boards_of(as_text(first, first_size));
  const std::vector<Board> others = boards_of(as_text(second, second_size));
  if (boards.empty() || others.empty()) return 0;
  boards[0] = cross(boards[0], others[0], random);
  return store(boards, out, max_size);
}
