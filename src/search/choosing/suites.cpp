#include "search/choosing/suites.h"

#include <functional>
#include <set>
#include <span>

#include "base/jobs/jobs.h"
#include "search/choosing/chooser.h"
#include "search/generate/corners.h"
#include "search/generate/edits.h"
#include "search/generate/profiles.h"
#include "search/generate/recolouring.h"
#include "search/generate/small_boards.h"

namespace puyo {
namespace {

constexpr std::uint64_t kSeed = 11559;

// Distinct boards, in the order in which they were first added.
class Suite {
 public:
  void add(std::span<const Board> more, std::size_t until_size = SIZE_MAX) {
    for (const Board& board : more) {
      if (boards_.size() < until_size && seen_.insert(board).second) boards_.push_back(board);
    }
  }
  const std::vector<Board>& boards() const { return boards_; }

 private:
  std::vector<Board> boards_;
  std::set<Board> seen_;
};

std::vector<Board> made(std::size_t count, const std::function<Board(std::size_t)>& make) {
  std::vector<Board> boards(count);
  parallel_for_each(count, [&](std::size_t index) { boards[index] = make(index); });
  return boards;
}

std::vector<Board> picked(const std::vector<Board>& pool, const std::vector<std::size_t>& indices) {
  return made(indices.size(), [&](std::size_t at) { return pool[indices[at]]; });
}

std::vector<Board> small_in_any_colours(int puyos) {
  const std::vector<Board>& boards = telling_small_boards(puyos);
  return made(boards.size(), [&](std::size_t index) {
    Random random(kSeed, index);
    return in_any_colours(boards[index], random);
  });
}

std::vector<Board> late_top_rows(std::size_t count) {
  return made(count, [](std::size_t index) { return late_top_row_board(Random(kSeed, index)); });
}

std::vector<Board> filled_up(Suite& suite, std::size_t size, const ColourSet& colours) {
  for (std::uint64_t seed = kSeed + 1; suite.boards().size() < size; ++seed) {
    suite.add(made(size - suite.boards().size(),
                   [&](std::size_t index) { return mixed_board(seed, index, colours); }));
  }
  return suite.boards();
}

}  // namespace

std::vector<Board> make_default_suite() {
  constexpr std::size_t kBoards = 5000;
  constexpr std::size_t kPoolBoards = 48'000;  // more give a better choice, and take longer
  // A run may stop early, so its first boards are telling ones, with a few extreme ones among them.
  // These are the sizes of the suite after each of those parts.
  constexpr std::size_t kFirstTellingEnd = 50;
  constexpr std::size_t kFirstExtremeEnd = 60;
  constexpr std::size_t kMoreTellingEnd = 1200;
  constexpr std::size_t kLateTopRows = 60;
  Random random(kSeed);
  Suite pool;
  pool.add(made(kPoolBoards, [](std::size_t index) { return mixed_board(kSeed, index); }));
  pool.add(std::vector<Board>(1));
  for (const CellSet shape : floor_shapes()) {
    if (Rewinder lone; lone.insert(shape, kAllColours, random)) pool.add(std::vector{lone.board()});
  }
  const std::vector<Board> telling = picked(pool.boards(), cover_traits(pool.boards(), kBoards));

  // The catalogue of faults only decides which boards come first.
  Suite suite;
  suite.add(std::vector{sample_board()});
  suite.add(picked(telling, cover_faults(std::span(telling).first(kBoards / 4))));
  suite.add(telling, kFirstTellingEnd);
  suite.add(extreme_boards(), kFirstExtremeEnd);
  suite.add(telling, kMoreTellingEnd);
  suite.add(extreme_boards());
  suite.add(late_top_rows(kLateTopRows));
  suite.add(lone_shape_boards(random));
  suite.add(std::vector<Board>(1));
  suite.add(small_in_any_colours(2 * kGroupToPop));
  suite.add(telling, kBoards);
  return suite.boards();
}

std::vector<Board> thorough_suite(const std::vector<Board>& default_suite) {
  constexpr std::size_t kBoards = 50'000;
  constexpr std::size_t kLateTopRows = 300;
  Suite suite;
  suite.add(default_suite);
  suite.add(late_top_rows(kLateTopRows));
  for (int puyos = 0; puyos <= kMostSmallPuyos; ++puyos) suite.add(small_in_any_colours(puyos));
  return filled_up(suite, kBoards, {});
}

std::vector<Board> suite_in_colours(const std::vector<Board>& suite, const ColourSet& colours) {
  if (colours.is_all()) return suite;
  Suite fitted;
  fitted.add(made(suite.size(), [&](std::size_t index) {
    return like_in_colours(suite[index], colours, Random(kSeed, index));
  }));
  return filled_up(fitted, suite.size(), colours);
}

}  // namespace puyo
