#include "search/generate/explorer.h"

#include "engine/solvers/bfs.h"
#include "search/generate/edits.h"
#include "search/generate/foreign_text.h"
#include "search/generate/mutate.h"
#include "search/generate/profiles.h"

namespace puyo {

void Explorer::observe(const Board& board) {
  const Measures measures = measure_traits(bfs::trace(board));
  for (int trait = 0; trait < kTraitCount; ++trait) {
    const int index = trait * (kCells + 1) + measures[trait];
    if (niches_[index].visits++ == 0) seen_.push_back(index);
    niches_[index].board = board;
  }
}

const Board& Explorer::rare_board(Random& random) const {
  const Niche& first = niches_[random.pick(seen_)];
  const Niche& second = niches_[random.pick(seen_)];
  return first.visits <= second.visits ? first.board : second.board;
}

Board Explorer::propose(Random& random) {
  const bool generates = seen_.empty() || random.one_in(2);
  const Board board = generates ? mixed_board(0, random.next(), colours_)
                                : mutate(rare_board(random), random, colours_);
  observe(board);
  return board;
}

Board Explorer::recall(Random& random) {
  if (seen_.empty()) return propose(random);
  const Board board = in_any_colours(rare_board(random), random, colours_);
  if (!words_.empty() && random.one_in(2)) return with_words(board, words_, colours_, random);
  return random.one_in(2) ? mirrored(board) : board;
}

std::vector<Board> Explorer::kept_boards() const {
  std::vector<Board> boards;
  boards.reserve(seen_.size());
  for (const int index : seen_) boards.push_back(niches_[index].board);
  return boards;
}

}  // namespace puyo
