#include "search/generate/explorer.h"

#include <algorithm>

#include "search/generate/edits.h"
#include "search/generate/foreign_text.h"
#include "search/generate/mutate.h"
#include "search/generate/profiles.h"

namespace puyo {

void Explorer::observe(const Board& board) {
  const Measures measures = measure_traits(board);
  for (int trait = 0; trait < kTraitCount; ++trait) {
    const int index = trait * (kCells + 1) + measures[trait];
    if (niches_[index].visits++ == 0) seen_.push_back(index);
    niches_[index].board = board;
  }
  constexpr std::size_t kOfEachLength = 32;  // more are more varied, and are renewed more slowly
  const std::size_t chains = measures[kChainLength];
  latest_by_chains_.resize(std::max(latest_by_chains_.size(), chains + 1));
  std::deque<Board>& latest = latest_by_chains_[chains];
  latest.push_back(board);
  if (latest.size() > kOfEachLength) latest.pop_front();
}

const Board& Explorer::rare_board(Random& random) const {
  const Niche& first = niches_[random.pick(seen_)];
  const Niche& second = niches_[random.pick(seen_)];
  return first.visits <= second.visits ? first.board : second.board;
}

Board Explorer::any_image(const Board& board, Random& random) const {
  const Board image = in_any_colours(board, random, colours_);
  return random.one_in(2) ? mirrored(image) : image;
}

// A short chain lies low, so puyos are often piled on it, to give every cell every colour. They may
// change its length.
Board Explorer::piled_chain(Random& random) const {
  const int colours = colours_.size();
  const int chains = random.between(0, most_chains(colours));
  Rewinder board(board_of_chains(chains, Leftovers::either, colours, random));
  const int least = random.between(-kRows, kRows);
  for (int column = 0; column < kColumns && least >= 0; ++column)
    board.fill(column, random.between(least, kRows), colours, random);
  return recoloured(board.board(), colours_.palette());
}

Board Explorer::propose(Random& random) {
  const int choice = random.below(seen_.empty() ? 2 : 3);
  const Board board = choice == 0   ? mixed_board(0, random.next(), colours_)
                      : choice == 1 ? piled_chain(random)
                                    : mutate(rare_board(random), random, colours_);
  observe(board);
  return board;
}

Board Explorer::recall(Random& random) {
  if (seen_.empty()) return propose(random);
  const Board board = any_image(rare_board(random), random);
  if (!words_.empty() && random.one_in(2)) return with_words(board, words_, colours_, random);
  return board;
}

Board Explorer::spread(Random& random) {
  if (seen_.empty()) return propose(random);
  const std::deque<Board>& latest =
      latest_by_chains_[random.below(static_cast<int>(latest_by_chains_.size()))];
  if (latest.empty()) return propose(random);
  Board board = any_image(random.pick(latest), random);
  const int cell = random.below(kCells);
  if (board[cell] != Cell::empty && random.one_in(2)) board[cell] = random.pick(colours_);
  return board;
}

std::vector<Board> Explorer::kept_boards() const {
  std::vector<Board> boards;
  boards.reserve(seen_.size());
  for (const int index : seen_) boards.push_back(niches_[index].board);
  return boards;
}

}  // namespace puyo
