#include "judge/trial/trial.h"

#include <atomic>

#include "base/jobs/jobs.h"
#include "support/entrants.h"

namespace puyo {
namespace {

const std::vector<Board>& boards() {
  static const std::vector<Board> kBoards = generated("mixed", 400);
  return kBoards;
}

std::size_t count(const Trial& trial, BoardResult result) {
  return std::count(trial.results.begin(), trial.results.end(), result);
}

Outcome hangs_on_board_50(const Board& start) {
  return start == boards()[50] ? hanging() : right(start);
}

TEST(Trial, ARightCandidatePassesEveryBoard) {
  const Trial trial = run_trial(entrant({right, right}), boards());
  EXPECT_EQ(count(trial, BoardResult::passed), boards().size());
  EXPECT_TRUE(trial.findings.empty());
  EXPECT_FALSE(trial.warm_runner_differed);
}

TEST(Trial, AWrongCandidateGetsAResultForEachBoardAndAShrunkOne) {
  const Behaviour wrong = with_fault("closes-one-gap");
  const Trial trial = run_trial(entrant({wrong, wrong}), boards());
  for (std::size_t index = 0; index < boards().size(); ++index) {
    const bool is_right = wrong(boards()[index]).answer == bfs::chains(boards()[index]);
    EXPECT_EQ(trial.results[index], is_right ? BoardResult::passed : BoardResult::failed);
  }
  ASSERT_EQ(trial.findings.size(), 1U);
  EXPECT_TRUE(trial.findings[0].minimal);
  EXPECT_LE(count_puyos(trial.findings[0].board), 12);
}

TEST(Trial, BoardsAfterAHangAreUntriedForAnyNumberOfJobs) {
  for (const int jobs : {1, 8}) {
    with_jobs(jobs, [] {
      const Trial trial = run_trial(entrant({hangs_on_board_50}), boards());
      EXPECT_EQ(trial.passed, 50U);
      EXPECT_EQ(count(trial, BoardResult::untried), boards().size() - 51);
      EXPECT_EQ(trial.findings.at(0).board, boards()[50]);
    });
  }
}

TEST(Trial, ItCanStopAtTheFirstFailure) {
  const Trial first = run_trial(entrant({with_fault("closes-one-gap")}), boards(),
                                {.sweep = {Extent::first_failure}, .shrinks = false});
  EXPECT_EQ(first.tried, first.passed + 1);
  EXPECT_EQ(first.findings.at(0).board, boards()[first.passed]);
}

TEST(Trial, OneThatAlwaysHangsIsAskedOnlyAFewTimes) {
  std::atomic<int> asked = 0;
  const auto hangs = [&](const Board&) {
    ++asked;
    return hanging();
  };
  with_jobs(8, [&] { EXPECT_EQ(run_trial(entrant({hangs, hangs}), boards()).tried, 1U); });
  EXPECT_LE(asked, 4);
}

TEST(Trial, AFailureThatDoesNotRepeatIsErratic) {
  std::atomic<int> asked = 0;
  const auto once = [&](const Board& start) { return asked++ == 0 ? saying(99) : right(start); };
  const Trial trial = run_trial(entrant({once}), boards());
  EXPECT_TRUE(trial.is_erratic);
  EXPECT_EQ(trial.findings.at(0).outcome.answer, 99);
}

TEST(Trial, AHangThatDoesNotRepeatWasTheMachines) {
  std::atomic<int> asked = 0;
  const auto once = [&](const Board& start) { return asked++ == 0 ? hanging() : right(start); };
  EXPECT_EQ(run_trial(entrant({once}), boards()).passed, boards().size());
}

TEST(Trial, AFreshProcessIsTheTruth) {
  const Behaviour wrong = with_fault("counts-last-scan");
  const Trial invented = run_trial(entrant({wrong, right}), boards());
  EXPECT_EQ(invented.passed, boards().size());
  EXPECT_TRUE(invented.warm_runner_differed);
  const Trial hidden = run_trial(entrant({right, wrong}), boards());
  EXPECT_EQ(hidden.passed, 0U);
  EXPECT_TRUE(hidden.warm_runner_differed);
}

Entrant screened(const Behaviour& screen, const std::vector<Behaviour>& ways) {
  Entrant made = entrant(ways);
  made.screen = [screen](std::span<const Board> batch, double /*timeout*/) {
    return one_at_a_time(screen)(batch.first(std::min<std::size_t>(batch.size(), 50)));
  };
  return made;
}

TEST(Trial, AScreenThatHoldsSparesTheOtherWays) {
  std::atomic<int> asked = 0;
  const auto counted = [&](const Board& start) {
    ++asked;
    return right(start);
  };
  const Trial trial = run_trial(screened(right, {counted, counted}), boards());
  EXPECT_EQ(trial.passed, boards().size());
  EXPECT_TRUE(trial.screen_held);
  EXPECT_LE(asked, 14);
}

TEST(Trial, AScreenIsDroppedAtItsFirstDifference) {
  const Behaviour wrong = with_fault("counts-last-scan");
  const Behaviour rarely = with_fault("closes-one-gap");
  for (const Behaviour& screen : {wrong, rarely, Behaviour(hangs_on_board_50)}) {
    const Trial invented = run_trial(screened(screen, {right, right}), boards());
    EXPECT_EQ(invented.passed, boards().size());
    EXPECT_FALSE(invented.screen_held || invented.warm_runner_differed);
  }
  EXPECT_EQ(run_trial(screened(right, {wrong, wrong}), boards()).passed, 0U);
  EXPECT_EQ(run_trial(screened(right, {right, wrong}), boards()).passed, 0U);
}

TEST(Trial, SmallBoardsAreTriedAfterShrinking) {
  // No cut of the large board leads to the small one.
  const Board small = board("...RG.", "...RG.", "...RG.", "...RG.");
  const Behaviour wrong = [&](const Board& start) {
    Outcome outcome = start == small || start == boards()[7] ? saying(99) : right(start);
    outcome.seconds = 0;  // the search has a budget of time
    return outcome;
  };
  EXPECT_EQ(run_trial(screened(wrong, {wrong}), boards()).findings.at(0).board, small);
}

TEST(Trial, AFailureThatNeedsCompanyKeepsItsBatch) {
  const auto third_lane_is_wrong = [](std::span<const Board> batch) {
    std::vector<Outcome> outcomes = one_at_a_time(right)(batch);
    if (batch.size() > 2) ++outcomes[2].answer;
    return outcomes;
  };
  const Entrant variant{
      {{[&](std::optional<double>) { return Candidate(third_lane_is_wrong); }}}, 1, true};
  const Counterexample found = run_trial(variant, boards()).findings.at(0);
  EXPECT_EQ(found.batch, std::vector<Board>(3));
  EXPECT_EQ(found.place_in_batch, 2U);
}

}  // namespace
}  // namespace puyo
