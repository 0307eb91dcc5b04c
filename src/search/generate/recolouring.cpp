// Puyos of one colour that ever touch must keep one colour, and those of two colours that ever
// touch must keep two. So this colours a graph, whose nodes are the former and whose edges the
// latter.
#include "search/generate/recolouring.h"

#include <algorithm>
#include <numeric>
#include <tuple>

#include "engine/solvers/bfs.h"
#include "search/generate/chains.h"
#include "search/generate/edits.h"

namespace puyo {
namespace {

// Each pair of puyos that touch at some step, by the cells in which they start.
std::vector<std::pair<int, int>> contacts(Board board) {
  std::vector<std::pair<int, int>> pairs;
  std::array<int, kCells> origin{};
  std::iota(origin.begin(), origin.end(), 0);
  while (true) {
    for (int cell = 0; cell < kCells; ++cell) {
      for (const int other : neighbours(cell)) {
        if (other > cell && board[cell] != Cell::empty && board[other] != Cell::empty)
          pairs.emplace_back(origin[cell], origin[other]);
      }
    }
    if (!bfs::pop(board)) return pairs;
    for (int column = 0; column < kColumns; ++column) {
      int to = kCells - kColumns + column;
      for (int from = to; from >= 0; from -= kColumns) {
        if (board[from] == Cell::empty) continue;
        origin[to] = origin[from];
        to -= kColumns;
      }
    }
    bfs::fall(board);
  }
}

// As many other colours as there is room for become ones of the set that the board lacks.
Board renamed(const Board& board, const ColourSet& colours) {
  const auto is_used = [&](Cell colour) {
    return board.letters().find(static_cast<char>(colour)) != std::string_view::npos;
  };
  Palette palette = kColours;
  const Cell* spare = colours.begin();
  for (Cell& colour : palette) {
    spare = std::find_if_not(spare, colours.end(), is_used);
    if (spare != colours.end() && is_used(colour) && !colours.has(colour)) colour = *spare++;
  }
  return recoloured(board, palette);
}

class Painter {
 public:
  Painter(const Board& board, const ColourSet& colours) : board_(board), colours_(colours) {
    const std::vector<std::pair<int, int>> pairs = contacts(board);
    std::iota(node_of_.begin(), node_of_.end(), 0);
    for (const auto& [one, other] : pairs) {
      const int from = node_of_[one];
      const int to = node_of_[other];
      if (board[one] == board[other] && from != to) std::ranges::replace(node_of_, from, to);
    }
    for (const auto& [one, other] : pairs) {
      if (board[one] == board[other]) continue;
      edges_[node_of_[one]].push_back(node_of_[other]);
      edges_[node_of_[other]].push_back(node_of_[one]);
    }
  }

  std::optional<Board> run() {
    if (!paint_the_rest()) return std::nullopt;
    Board board;
    for (int cell = 0; cell < kCells; ++cell) board[cell] = painted_[node_of_[cell]];
    return board;
  }

 private:
  int choices(int node) const {
    return static_cast<int>(
        std::ranges::count_if(colours_, [&](Cell colour) { return may_have(node, colour); }));
  }
  bool may_have(int node, Cell colour) const {
    return std::ranges::none_of(edges_[node], [&](int other) { return painted_[other] == colour; });
  }

  // The node with the fewest choices goes first, and tries first the colour that it had.
  bool paint_the_rest() {
    int node = -1;
    int fewest = kAllColours + 1;
    for (int cell = 0; cell < kCells; ++cell) {
      if (node_of_[cell] != cell || board_[cell] == Cell::empty || painted_[cell] != Cell::empty)
        continue;
      if (const int count = choices(cell); count < fewest)
        std::tie(node, fewest) = std::pair(cell, count);
    }
    if (node < 0) return true;
    const auto first = std::ranges::find(colours_, board_[node]) - colours_.begin();
    for (int turn = 0; turn < colours_.size() && tries_left_ > 0; ++turn) {
      const Cell colour = colours_[(first + turn) % colours_.size()];
      if (!may_have(node, colour)) continue;
      --tries_left_;
      painted_[node] = colour;
      if (paint_the_rest()) return true;
    }
    painted_[node] = Cell::empty;
    return false;
  }

  Board board_;
  ColourSet colours_;
  std::array<int, kCells> node_of_{};  // a node is known by one of its cells
  std::array<std::vector<int>, kCells> edges_;
  Board painted_;
  int tries_left_ = 2 * kCells;  // a full search can take exponential time
};

}  // namespace

std::optional<Board> in_colours(const Board& board, const ColourSet& colours) {
  if (colours.allows(board)) return board;
  const Board near = renamed(board, colours);
  return colours.allows(near) ? near : Painter(near, colours).run();
}

std::vector<Board> in_colours(std::span<const Board> boards, const ColourSet& colours) {
  std::vector<Board> fitting;
  for (const Board& board : boards) {
    if (const std::optional<Board> fitted = in_colours(board, colours)) fitting.push_back(*fitted);
  }
  return fitting;
}

Board like_in_colours(const Board& board, const ColourSet& colours, Random random) {
  if (const std::optional<Board> fitted = in_colours(board, colours)) return *fitted;
  const int chains = std::min(bfs::chains(board), most_chains(colours.size()));
  return recoloured(board_of_chains(chains, Leftovers::either, colours.size(), random),
                    colours.palette());
}

}  // namespace puyo
