#include <algorithm>
#include <functional>
#include <vector>

#include "engine/solvers/bfs.h"
#include "variants/fuzzing/harness/fuzz_subject.h"

extern "C" {
int puyo_chains(const char* cells);
__attribute__((weak)) int puyo_step(char* cells);
__attribute__((weak)) void puyo_chains_batch(const char* cells, std::size_t count, int* chains);
}

namespace puyo::subject {
namespace {

// Not memcmp, which libFuzzer would take for the variant's own.
bool shows(const char* cells, const Board& board) {
  int different = 0;
  for (int cell = 0; cell < kCells; ++cell)
    different |= cells[cell] ^ static_cast<char>(board[cell]);
  return different == 0;
}

bool steps_are_right(char* cells, Board board) {
  while (true) {
    const int before = count_puyos(board);
    if (bfs::pop(board)) bfs::fall(board);
    const int popped = before - count_puyos(board);
    if (puyo_step(cells) != popped || !shows(cells, board)) return false;
    if (popped == 0) return true;
  }
}

}  // namespace

void set_up() {}

bool is_right_on(const Board& board, int chains) {
  static std::vector<char> cells(kCells + 1);  // on the heap, where ASan guards both ends
  std::copy_n(board.letters().begin(), kCells, cells.begin());
  if (puyo_chains(cells.data()) != chains) return false;
  std::copy_n(board.letters().begin(), kCells, cells.begin());
  return puyo_step == nullptr || steps_are_right(cells.data(), board);
}

bool takes_batches() { return puyo_chains_batch != nullptr; }

bool is_right_on_batch(std::span<const Board> boards, std::span<const int> chains) {
  const std::vector<Board> cells(boards.begin(), boards.end());
  std::vector<int> answers(boards.size(), -1);
  puyo_chains_batch(cells[0].letters().data(), cells.size(), answers.data());
  // With no predicate, this would be memcmp.
  return std::equal(answers.begin(), answers.end(), chains.begin(), std::equal_to{});
}

}  // namespace puyo::subject
