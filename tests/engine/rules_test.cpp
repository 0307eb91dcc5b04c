#include "engine/solvers/bfs.h"
#include "support/boards.h"

namespace puyo {
namespace {

class EverySolver : public testing::TestWithParam<Solver> {
 protected:
  static int chains(const Board& board) { return play_board(GetParam(), board).chains; }
  static Board final_board(const Board& board) { return play_board(GetParam(), board).board; }
};
INSTANTIATE_TEST_SUITE_P(Rules, EverySolver, testing::ValuesIn(every_solver()), ByName());

// clang-format off
TEST_P(EverySolver, TheSampleHasThreeSteps) {
  EXPECT_EQ(chains(sample_board()), 3);
  EXPECT_EQ(final_board(sample_board()), Board{});
}

TEST_P(EverySolver, GroupsThatPopTogetherAreOneStep) {
  EXPECT_EQ(chains(board("RRYY..",
                         "RRYY..")), 1);
}

TEST_P(EverySolver, CornersAndEdgesDoNotJoin) {
  EXPECT_EQ(chains(board("RR..RR",
                         "GGRRGG",
                         "RRGGRR")), 0);
}

TEST_P(EverySolver, AColumnClosesAllItsGaps) {
  EXPECT_EQ(final_board(board("B.....",
                              "RR....",
                              "GR....",
                              "RR....")), board("B.....",
                                                "G....."));
}

TEST_P(EverySolver, AFloatingBoardPopsFirstAndThenEverythingFalls) {
  EXPECT_EQ(chains(board(".....G",
                         "......",
                         "RR...G",
                         "RR..GG")), 2);
}

TEST_P(EverySolver, NothingFallsIfNothingPops) {
  const Board floating = board("R.....",
                               "......",
                               "RRR...");
  EXPECT_EQ(play_board(GetParam(), floating), (Ending{0, floating}));
}
// clang-format on

// Sizes around the ends of a vector, a tile, the pool and a pass, with long and short chains side
// by side.
TEST_P(EverySolver, ABoardsAnswerDoesNotDependOnItsBatch) {
  std::vector<Board> pool = generated("mixed", 1100);
  while (pool.size() < 4200) pool.push_back(pool[pool.size() - 1100]);
  for (const std::size_t size :
       {0, 1, 3, 4, 5, 7, 8, 9, 15, 16, 17, 31, 32, 33, 255, 256, 257, 4096, 4200}) {
    const std::span<const Board> boards(pool.data(), size);
    std::vector<std::uint8_t> counts(size);
    std::vector<Ending> endings(size);
    GetParam().count(PackedBoards(boards), counts);
    GetParam().play(boards, endings);
    for (std::size_t index = 0; index < size; ++index) {
      const Trace right = bfs::trace(boards[index]);
      ASSERT_EQ(counts[index], right.chains()) << index << " of " << size;
      ASSERT_EQ(endings[index], (Ending{right.chains(), right.final_board()}))
          << index << " of " << size;
    }
  }
}

TEST_P(EverySolver, AWholeBatchMayKeepPopping) {
  Recipe longest;
  longest.chains = kMaxChains;
  const std::vector<Board> boards(1030, generated("chains", 1, longest)[0]);
  std::vector<std::uint8_t> counts(boards.size());
  GetParam().count(PackedBoards(boards), counts);
  EXPECT_EQ(counts, std::vector<std::uint8_t>(boards.size(), kMaxChains));
}

}  // namespace
}  // namespace puyo
