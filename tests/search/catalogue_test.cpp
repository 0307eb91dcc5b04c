#include <set>

#include "engine/reading/suite.h"
#include "engine/solvers/bfs.h"
#include "search/faults/textbook.h"
#include "search/generate/cell_set.h"
#include "search/generate/small_boards.h"
#include "search/shrink/failure.h"
#include "support/boards.h"

namespace puyo {
namespace {

TEST(Textbook, IsRightUntilAFaultIsPlanted) {
  for (const Board& start : generated("mixed", 300)) {
    ASSERT_FALSE(judge_outcome(start, Textbook().play(start))) << board_text(start);
  }
}

TEST(Suite, IsSettledDistinctAndStartsWithTheSample) {
  const std::vector<Board> suite = built_in_suite();
  EXPECT_EQ(suite[0], sample_board());
  EXPECT_EQ(suite.size(), 5000U);
  EXPECT_EQ(std::set(suite.begin(), suite.end()).size(), suite.size());
  EXPECT_TRUE(std::all_of(suite.begin(), suite.end(), is_settled));
  std::set<int> answers;
  for (const Board& start : suite) answers.insert(bfs::chains(start));
  EXPECT_EQ(answers.size(), kMaxChains + 1U);
}

TEST(Suite, HasEveryShapeAtEveryPlaceAsTheOnlyPop) {
  std::set<std::vector<int>> shapes;
  for (const Board& start : built_in_suite()) {
    const Trace trace = bfs::trace(start);
    std::vector<int> cells;
    for (int cell = 0; cell < kCells && trace.chains() == 1; ++cell) {
      if (start[cell] != trace.steps[0].popped[cell]) cells.push_back(cell);
    }
    if (cells.size() == kGroupToPop) shapes.insert(cells);
  }
  EXPECT_EQ(shapes.size(), placed_shapes().size());
}

// Six columns share n puyos in C(n + 5, 5) ways, and each has 2^(n - 1) colourings.
TEST(SmallBoards, AreAsManyAsThereShouldBe) {
  std::set<Board> boards;
  for_each_board(6, 2, [&](const Board& one) { EXPECT_TRUE(boards.insert(one).second); });
  EXPECT_EQ(boards.size(), 462U * 32);
  EXPECT_EQ(telling_small_boards(8).size(), 1791U);
  EXPECT_EQ(telling_small_boards(9).size(), 6514U);
}

TEST(Suite, ItsFirstHundredBoardsCatchEveryFaultByTheCountAlone) {
  const std::vector<Board> suite = built_in_suite();
  EXPECT_GE(all_faults().size(), 40U);
  for (const Fault& fault : all_faults()) {
    const auto catches = [&](const Board& start) {
      Outcome outcome = play_fault(fault, start);
      outcome.trace.reset();
      return judge_outcome(start, outcome).has_value();
    };
    EXPECT_TRUE(std::any_of(suite.begin(), suite.begin() + 100, catches)) << fault.name;
  }
}

// Three faults all answer 0 or 1, whatever the board, and a diagnosis names them together.
TEST(SlowSuite, TellsApartAllFaultsThatCanBe) {
  const std::vector<Board> suite = built_in_suite();
  std::set<std::vector<std::int64_t>> seen;
  std::vector<std::string_view> twins;
  for (const Fault& fault : all_faults()) {
    std::vector<std::int64_t> answers;
    answers.reserve(suite.size());
    for (const Board& start : suite) answers.push_back(play_fault(fault, start).answer);
    if (!seen.insert(answers).second) twins.push_back(fault.name);
  }
  EXPECT_EQ(twins, (std::vector<std::string_view>{"marks-never-cleared", "never-falls"}));
}

}  // namespace
}  // namespace puyo
