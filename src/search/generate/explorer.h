#pragma once

#include <cstdint>
#include <deque>
#include <string>
#include <utility>
#include <vector>

#include "engine/core/colour_set.h"
#include "search/generate/random.h"
#include "search/generate/traits.h"

namespace puyo {

// Steers a search without coverage. It keeps a board for each measure of each trait that it has
// seen, and works on the rarest ones, whose neighbours are the likeliest to show a new measure.
// It also keeps the latest boards of each chain length, since most lengths are rare by chance.
class Explorer {
 public:
  Explorer() = default;
  // `words` are those of foreign_text.h. They, and the boards that it is shown, are in the colours.
  Explorer(std::vector<std::string> words, const ColourSet& colours)
      : words_(std::move(words)), colours_(colours) {}

  void observe(const Board& board);

  // A settled board, generated or mutated, that has been observed.
  Board propose(Random& random);
  // A kept board in other colours or mirrored, which has the same traits and costs next to nothing;
  // or now and then one with words written over it.
  Board recall(Random& random);

  // One of the latest boards of any chain length, each length as often, in other colours or
  // mirrored. Up to half have one puyo changed. It is as cheap.
  Board spread(Random& random);

  std::size_t measures_seen() const { return seen_.size(); }
  std::vector<Board> kept_boards() const;

 private:
  struct Niche {
    Board board;
    std::uint64_t visits = 0;
  };
  const Board& rare_board(Random& random) const;
  Board any_image(const Board& board, Random& random) const;
  Board piled_chain(Random& random) const;

  std::vector<Niche> niches_{static_cast<std::size_t>(kTraitCount) * (kCells + 1)};
  std::vector<int> seen_;
  std::vector<std::deque<Board>> latest_by_chains_;  // up to the longest seen
  std::vector<std::string> words_;
  ColourSet colours_;
};

}  // namespace puyo
