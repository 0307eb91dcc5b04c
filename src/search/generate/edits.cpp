#include "search/generate/edits.h"

#include <algorithm>
#include <span>
#include <utility>

#include "engine/solvers/bfs.h"

namespace puyo {

const std::vector<int>& neighbours(int cell) {
  static const auto kNeighbours = [] {
    std::array<std::vector<int>, kCells> lists;
    for (int here = 0; here < kCells; ++here) {
      if (here >= kColumns) lists[here].push_back(here - kColumns);
      if (here + kColumns < kCells) lists[here].push_back(here + kColumns);
      if (here % kColumns > 0) lists[here].push_back(here - 1);
      if (here % kColumns < kColumns - 1) lists[here].push_back(here + 1);
    }
    return lists;
  }();
  return kNeighbours[cell];
}

std::vector<Group> find_groups(const Board& board) {
  std::vector<Group> groups;
  Board rest = board;
  for (int start = 0; start < kCells; ++start) {
    if (std::exchange(rest[start], Cell::empty) == Cell::empty) continue;
    Group group{start};
    for (std::size_t head = 0; head < group.size(); ++head) {
      for (const int next : neighbours(group[head])) {
        if (rest[next] != board[start]) continue;
        rest[next] = Cell::empty;
        group.push_back(next);
      }
    }
    std::sort(group.begin(), group.end());
    groups.push_back(std::move(group));
  }
  return groups;
}

int count_colours(const Board& board) {
  return static_cast<int>(std::count_if(kColours.begin(), kColours.end(), [&](Cell colour) {
    return board.letters().find(static_cast<char>(colour)) != std::string_view::npos;
  }));
}

Board settled(Board board) {
  bfs::fall(board);
  return board;
}

Board mirrored(const Board& board) {
  Board mirror;
  for (int row = 0; row < kRows; ++row) {
    for (int column = 0; column < kColumns; ++column) {
      mirror.at(row, column) = board.at(row, kColumns - 1 - column);
    }
  }
  return mirror;
}

Board recoloured(Board board, const Palette& palette) {
  // The letters differ in their low five bits.
  const auto slot = [](Cell cell) { return static_cast<unsigned>(cell) % 32; };
  std::array<Cell, 32> becomes{};
  becomes[slot(Cell::empty)] = Cell::empty;
  for (int index = 0; index < kAllColours; ++index) becomes[slot(kColours[index])] = palette[index];
  for (int cell = 0; cell < kCells; ++cell) board[cell] = becomes[slot(board[cell])];
  return board;
}

Board in_any_colours(const Board& board, Random& random, const ColourSet& colours) {
  Palette shuffled = colours.palette();
  std::span own(shuffled.data(), colours.size());
  random.shuffle(own);
  Palette palette{};
  for (int index = 0; index < kAllColours; ++index)
    palette[colour_index(colours[index])] = shuffled[index];
  return recoloured(board, palette);
}

Board with_first_colours(const Board& board) {
  Palette palette;
  palette.fill(Cell::empty);
  std::size_t used = 0;
  for (int row = kRows - 1; row >= 0; --row) {
    for (int column = 0; column < kColumns; ++column) {
      const Cell cell = board.at(row, column);
      if (cell == Cell::empty || palette[colour_index(cell)] != Cell::empty) continue;
      palette[colour_index(cell)] = kColours[used++];
    }
  }
  return recoloured(board, palette);
}

Board canonical(const Board& board) {
  return std::min(with_first_colours(board), with_first_colours(mirrored(board)));
}

Board without_column(Board board, int column) {
  for (int row = 0; row < kRows; ++row) {
    for (int c = column; c + 1 < kColumns; ++c) board.at(row, c) = board.at(row, c + 1);
    board.at(row, kColumns - 1) = Cell::empty;
  }
  return board;
}

}  // namespace puyo
