#include "judge/trial/trial.h"

#include <atomic>
#include <mutex>
#include <set>

#include "base/jobs/jobs.h"
#include "support/runners.h"

namespace puyo {
namespace {

const std::vector<Board>& boards() {
  static const std::vector<Board> kBoards = generated("mixed", 400);
  return kBoards;
}

Outcome hangs_on_board_50(const Board& start) {
  return start == boards()[50] ? hanging() : right(start);
}

TEST(Trial, ARightCandidatePassesEveryBoard) {
  const Trial trial = run_trial(runners({right, right}), boards());
  EXPECT_EQ(trial.passed, boards().size());
  EXPECT_TRUE(trial.findings.empty());
  EXPECT_FALSE(trial.needed_fresh_processes);
}

TEST(Trial, AWrongCandidateGetsAResultForEachBoardAndAShrunkOne) {
  const Behaviour wrong = with_fault("closes-one-gap");
  const Trial trial = run_trial(runners({wrong, wrong}), boards());
  for (std::size_t index = 0; index < boards().size(); ++index) {
    const bool is_right = wrong(boards()[index]).answer == bfs::chains(boards()[index]);
    EXPECT_EQ(trial.rows[index].verdict, is_right ? Verdict::ac : Verdict::wa);
  }
  ASSERT_EQ(trial.findings.size(), 1U);
  EXPECT_TRUE(trial.findings[0].minimal);
  EXPECT_LE(count_puyos(trial.findings[0].board), 12);
}

TEST(Trial, BoardsAfterAHangAreUntriedForAnyNumberOfJobs) {
  for (const int jobs : {1, 8}) {
    with_jobs(jobs, [] {
      const Trial trial = run_trial(runners({hangs_on_board_50}), boards());
      EXPECT_EQ(trial.passed, 50U);
      EXPECT_EQ(trial.tried, 51U);
      EXPECT_EQ(trial.findings.at(0).board, boards()[50]);
    });
  }
}

TEST(Trial, ARunEndsWithTheBoardThatReachesTheRule) {
  const Runner wrong = runner(with_fault("closes-one-gap"));
  for (const std::size_t most : {1, 3}) {
    const BoardRun run = run_boards(wrong, 1, boards(), {.failures = most});
    ASSERT_EQ(run.failures.size(), most);
    EXPECT_EQ(run.tried(), run.failures.rbegin()->first + 1);
  }
}

TEST(Trial, OneThatAlwaysHangsIsAskedOnlyAFewTimes) {
  std::atomic<int> asked = 0;
  const auto hangs = [&](const Board&) {
    ++asked;
    return hanging();
  };
  with_jobs(8, [&] { EXPECT_EQ(run_trial(runners({hangs, hangs}), boards()).tried, 1U); });
  EXPECT_LE(asked, 4);
}

TEST(Trial, AFailureThatDoesNotRepeatIsErratic) {
  std::atomic<int> asked = 0;
  const auto once = [&](const Board& start) { return asked++ == 0 ? saying(99) : right(start); };
  const Trial trial = run_trial(runners({once}), boards());
  EXPECT_TRUE(trial.is_erratic);
  EXPECT_EQ(trial.findings.at(0).outcome.answer, 99);
}

TEST(Trial, AHangThatDoesNotRepeatWasTheMachines) {
  std::atomic<int> asked = 0;
  const auto once = [&](const Board& start) { return asked++ == 0 ? hanging() : right(start); };
  EXPECT_EQ(run_trial(runners({once}), boards()).passed, boards().size());
}

TEST(Trial, AFreshProcessIsTheTruth) {
  const Behaviour wrong = with_fault("counts-last-scan");
  const Trial invented = run_trial(runners({wrong, right}), boards());
  EXPECT_EQ(invented.passed, boards().size());
  EXPECT_TRUE(invented.needed_fresh_processes);
  const Trial hidden = run_trial(runners({right, wrong}), boards());
  EXPECT_EQ(hidden.passed, 0U);
  EXPECT_TRUE(hidden.needed_fresh_processes);
}

TEST(Trial, AFastRunnerThatHoldsSparesFreshProcesses) {
  std::atomic<std::size_t> asked = 0;
  const auto counted = [&](const Board& start) {
    ++asked;
    return right(start);
  };
  const Trial trial = run_trial(runners({right, counted}), boards());
  EXPECT_EQ(trial.passed, boards().size());
  EXPECT_EQ(asked, Runner{}.passes_to_recheck);
}

TEST(Trial, AFastRunnerIsDroppedAtItsFirstDifference) {
  const Behaviour wrong = with_fault("counts-last-scan");
  for (const Behaviour& fastest : {wrong, with_fault("closes-one-gap")}) {
    const Trial invented = run_trial(runners({fastest, right, right}), boards());
    EXPECT_EQ(invented.passed, boards().size());
    EXPECT_EQ(invented.runners.all.size(), 2U);
  }
  EXPECT_EQ(run_trial(runners({right, wrong, wrong}), boards()).passed, 0U);
  EXPECT_EQ(run_trial(runners({right, right, wrong}), boards()).passed, 0U);
}

TEST(Trial, AFreshProcessDecidesABoardThatIsSlowInAFastRunner) {
  const Trial trial = run_trial(runners({hangs_on_board_50, right}), boards());
  EXPECT_EQ(trial.passed, boards().size());
  EXPECT_FALSE(trial.needed_fresh_processes);
}

TEST(Trial, AFailureIsConfirmedOnlyByTheSameFailure) {
  const auto crashes = [](const Board&) {
    Outcome outcome;
    outcome.kind = Outcome::Kind::crash;
    return outcome;
  };
  const auto says = [](int answer) { return [=](const Board&) { return saying(answer); }; };
  for (const Behaviour& fastest : {Behaviour(crashes), Behaviour(says(98))}) {
    const Trial trial = run_trial(runners({fastest, says(99)}), boards());
    EXPECT_EQ(std::ranges::count(trial.rows, "99", &BoardVerdict::output), kEnoughFailures);
  }
}

TEST(Trial, AFailureThatOnlyARecheckSawIsNotForgotten) {
  std::atomic<int> asked = 0;
  const auto once = [&](const Board& start) { return asked++ == 0 ? saying(99) : right(start); };
  const Trial trial = run_trial(runners({right, once}), boards());
  EXPECT_TRUE(trial.is_erratic);
  EXPECT_EQ(trial.passed, boards().size() - 1);
}

TEST(Trial, AProgramCannotKnowWhichBoardsAreRechecked) {
  const auto rechecked = [] {
    std::mutex mutex;
    std::set<Board> seen;
    const auto noting = [&](const Board& start) {
      const std::scoped_lock lock(mutex);
      seen.insert(start);
      return right(start);
    };
    run_trial(runners({right, noting}), boards());
    return seen;
  };
  EXPECT_NE(rechecked(), rechecked());
}

TEST(Trial, SmallBoardsAreTriedAfterShrinking) {
  // No cut of the large board leads to the small one.
  const Board small = board("...RG.", "...RG.", "...RG.", "...RG.");
  const Behaviour wrong = [&](const Board& start) {
    Outcome outcome = start == small || start == boards()[7] ? saying(99) : right(start);
    outcome.seconds = 0;  // the search has a budget of time
    return outcome;
  };
  EXPECT_EQ(run_trial(runners({wrong, wrong}), boards()).findings.at(0).board, small);
}

TEST(Trial, AFailureThatNeedsOtherBoardsKeepsItsBatch) {
  const auto third_lane_is_wrong = [](std::span<const Board> batch) {
    std::vector<Outcome> outcomes = one_at_a_time(right)(batch);
    if (batch.size() > 2) ++outcomes[2].answer;
    return outcomes;
  };
  const auto ask = [&](std::span<const Board> batch, double) { return third_lane_is_wrong(batch); };
  const Runners variant{
      {{ask, [](std::size_t, std::size_t) { return std::size_t{8}; }}}, {}, Interface::variant};
  const Counterexample found = run_trial(variant, boards()).findings.at(0);
  EXPECT_EQ(found.batch, std::vector<Board>(3));
  EXPECT_EQ(found.place_in_batch, 2U);
}

}  // namespace
}  // namespace puyo
