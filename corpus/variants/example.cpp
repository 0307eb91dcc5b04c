// A variant with all three functions. Only puyo_chains is required.
#include <algorithm>
#include <array>
#include <cstddef>

namespace {

using Seen = std::array<bool, 72>;

// Adds the group of `cell` to `group`, which has `size` cells so far. Returns the new size.
int gather(const char* cells, int cell, Seen& seen, int* group, int size) {
  seen[cell] = true;
  group[size++] = cell;
  const int up = cell - 6, down = cell + 6;
  const int left = cell % 6 > 0 ? cell - 1 : -1, right = cell % 6 < 5 ? cell + 1 : -1;
  for (const int next : {up, down, left, right}) {
    if (next >= 0 && next < 72 && !seen[next] && cells[next] == cells[cell]) {
      size = gather(cells, next, seen, group, size);
    }
  }
  return size;
}

}  // namespace

extern "C" int puyo_step(char* cells) {
  Seen seen{};
  int popped = 0;
  for (int cell = 0; cell < 72; ++cell) {
    if (cells[cell] == '.' || seen[cell]) continue;
    int group[72];
    const int size = gather(cells, cell, seen, group, 0);
    if (size < 4) continue;
    for (int i = 0; i < size; ++i) cells[group[i]] = '.';
    popped += size;
  }
  for (int column = 0; column < 6 && popped > 0; ++column) {
    for (int from = 66 + column, to = from; from >= 0; from -= 6) {
      if (cells[from] == '.') continue;
      std::swap(cells[from], cells[to]);
      to -= 6;
    }
  }
  return popped;
}

extern "C" int puyo_chains(const char* cells) {
  char board[72];
  std::copy_n(cells, 72, board);
  int steps = 0;
  while (puyo_step(board) > 0) ++steps;
  return steps;
}

extern "C" void puyo_chains_batch(const char* cells, std::size_t count, int* chains) {
  for (std::size_t i = 0; i < count; ++i) chains[i] = puyo_chains(cells + 72 * i);
}
