#include "search/generate/mutate.h"

#include <array>
#include <utility>

#include "engine/solvers/bfs.h"
#include "search/generate/chains.h"
#include "search/generate/edits.h"

namespace puyo {
namespace {

int random_puyo(const Board& board, Random& random) {
  const int start = random.below(kCells);
  for (int offset = 0; offset < kCells; ++offset) {
    if (board[(start + offset) % kCells] != Cell::empty) return (start + offset) % kCells;
  }
  return start;
}

void recolour_puyo(Board& board, const ColourSet& colours, Random& random) {
  const int cell = random_puyo(board, random);
  board[cell] = random.pick(colours);
}

void copy_neighbour(Board& board, const ColourSet& /*colours*/, Random& random) {
  const int cell = random_puyo(board, random);
  board[random.pick(neighbours(cell))] = board[cell];
}

void swap_puyos(Board& board, const ColourSet& /*colours*/, Random& random) {
  const int first = random_puyo(board, random);
  std::swap(board[first], board[random_puyo(board, random)]);
}

void remove_puyo(Board& board, const ColourSet& /*colours*/, Random& random) {
  board[random_puyo(board, random)] = Cell::empty;
}

// Pushes the column up; a puyo in the top row is lost.
void insert_puyo(Board& board, const ColourSet& colours, Random& random) {
  const int cell = random.below(kCells);
  for (int above = cell % kColumns; above < cell; above += kColumns) {
    board[above] = board[above + kColumns];
  }
  board[cell] = random.pick(colours);
}

void recolour_group(Board& board, const ColourSet& colours, Random& random) {
  const std::vector<Group> groups = find_groups(board);
  if (groups.empty()) return;
  const Cell colour = random.pick(colours);
  for (const int cell : random.pick(groups)) board[cell] = colour;
}

void swap_columns(Board& board, const ColourSet& /*colours*/, Random& random) {
  const int first = random.below(kColumns);
  const int second = random.below(kColumns);
  for (int row = 0; row < kRows; ++row) std::swap(board.at(row, first), board.at(row, second));
}

void fill_column(Board& board, const ColourSet& colours, Random& random) {
  const int column = random.below(kColumns);
  for (int row = 0; row < kRows; ++row) {
    if (board.at(row, column) == Cell::empty) board.at(row, column) = random.pick(colours);
  }
}

void mirror(Board& board, const ColourSet& /*colours*/, Random& /*random*/) {
  board = mirrored(board);
}

void recolour_all(Board& board, const ColourSet& colours, Random& random) {
  board = in_any_colours(board, random, colours);
}

void step_forward(Board& board, const ColourSet& /*colours*/, Random& /*random*/) {
  if (bfs::pop(board)) bfs::fall(board);
}

void step_back(Board& board, const ColourSet& colours, Random& random) {
  Palette to_first{};  // a Rewinder works in the first colours
  for (int index = 0; index < kAllColours; ++index)
    to_first[colour_index(colours[index])] = kColours[index];
  Rewinder rewinder(recoloured(settled(board), to_first));
  if (add_earlier_step(rewinder, random.between(1, 3), colours.size(), random)) {
    board = recoloured(rewinder.board(), colours.palette());
  }
}

// The commoner ones stand more than once.
constexpr std::array kMutations{
    recolour_puyo, recolour_puyo, copy_neighbour, copy_neighbour, swap_puyos,  remove_puyo,
    insert_puyo,   insert_puyo,   recolour_group, swap_columns,   fill_column, mirror,
    recolour_all,  recolour_all,  step_forward,   step_back,
};

}  // namespace

Board mutate(const Board& board, Random& random, const ColourSet& colours) {
  Board changed = board;
  random.pick(kMutations)(changed, colours, random);
  while (random.one_in(3)) random.pick(kMutations)(changed, colours, random);
  return is_settled(board) ? settled(changed) : changed;
}

}  // namespace puyo
