#include "search/shrink/shrink.h"

#include "engine/solvers/bfs.h"
#include "search/generate/edits.h"
#include "search/shrink/failure.h"
#include "support/boards.h"

namespace puyo {
namespace {

Counterexample find(const Candidate& candidate, std::string_view profile) {
  const auto found = first_failure(candidate, generated(profile, 60));
  if (!found) throw std::logic_error("the test needs a failure to start from");
  return *found;
}

TEST(Shrink, EndsWhereRemovingAnyPuyoLosesTheFailure) {
  for (const char* name :
       {"closes-one-gap", "top-row-not-cleared", "counts-groups", "falls-mid-step"}) {
    const Candidate candidate = as_candidate(faulty_solver(name));
    const Counterexample found = find(candidate, "full");
    const Counterexample shrunk = shrink(candidate, found);
    EXPECT_TRUE(shrunk.minimal && shrunk.fails_like(found) && is_settled(shrunk.board)) << name;
    for (int cell = 0; cell < kCells; ++cell) {
      Board smaller = shrunk.board;
      if (std::exchange(smaller[cell], Cell::empty) == Cell::empty) continue;
      smaller = settled(smaller);
      const auto failure = first_failure(candidate, {&smaller, 1});
      EXPECT_FALSE(failure && failure->fails_like(found)) << name;
    }
  }
}

TEST(Shrink, LowersColoursAndMovesToTheCorner) {
  const Candidate candidate = as_candidate(faulty_solver("pops-three"));
  const Board start = board("...YYY", "..GBPB");
  const auto found = first_failure(candidate, {&start, 1});
  EXPECT_EQ(shrink(candidate, found.value_or(Counterexample{})).board, board("RRR..."));
}

TEST(Shrink, DoesNotTradeOneKindOfFailureForAnother) {
  const Candidate candidate = [](std::span<const Board> boards) {
    std::vector<Outcome> outcomes(boards.size());
    for (std::size_t index = 0; index < boards.size(); ++index) {
      outcomes[index].answer = -1;
      if (count_puyos(boards[index]) >= 10) outcomes[index].kind = Outcome::Kind::crash;
    }
    return outcomes;
  };
  const Counterexample shrunk = shrink(candidate, find(candidate, "full"));
  EXPECT_EQ(shrunk.outcome.kind, Outcome::Kind::crash);
  EXPECT_EQ(count_puyos(shrunk.board), 10);
  EXPECT_EQ(count_colours(shrunk.board), 1);
}

TEST(Shrink, KeepsToItsBudgetAndThenClaimsNoMinimum) {
  const Candidate faulty = as_candidate(faulty_solver("top-row-not-cleared"));
  std::vector<std::size_t> batches;
  const Candidate counting = [&](std::span<const Board> boards) {
    batches.push_back(boards.size());
    return faulty(boards);
  };
  EXPECT_FALSE(shrink(counting, find(faulty, "full"), {.boards = 10, .batch = 4}).minimal);
  EXPECT_EQ(batches, (std::vector<std::size_t>{4, 4, 2}));
}

}  // namespace
}  // namespace puyo
