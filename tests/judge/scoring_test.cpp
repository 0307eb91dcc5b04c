#include "judge/trial/scoring.h"

#include <cmath>
#include <numeric>

#include "base/jobs/jobs.h"
#include "engine/reading/suite.h"
#include "judge/trial/trial.h"
#include "results/marks.h"
#include "search/choosing/groups.h"
#include "support/runners.h"

namespace puyo {
namespace {

const std::vector<Board>& marked_boards() {
  static const std::vector<Board> kBoards = [] {
    std::vector<Board> suite = built_in_suite();
    suite.resize(600);
    return suite;
  }();
  return kBoards;
}

const std::vector<BoardGroup>& marked_groups() {
  static const std::vector<BoardGroup> kGroups = groups_by_play(marked_boards());
  return kGroups;
}

double score_of_rows(std::span<const BoardVerdict> rows, std::span<const Board> boards,
                     std::span<const BoardGroup> groups) {
  SubmissionResult result;
  result.language = "c";
  result.verdict = Verdict::wa;
  result.groups = score_groups(rows, boards, groups);
  return score_of(result).value_or(-1);
}

double score_if_right_when(const std::function<bool(int answer)>& is_right) {
  std::vector<BoardVerdict> rows;
  for (const Board& one : marked_boards())
    rows.push_back({is_right(bfs::chains(one)) ? Verdict::ac : Verdict::wa});
  return score_of_rows(rows, marked_boards(), marked_groups());
}

Trial marked(const std::vector<Behaviour>& behaviours) {
  return run_trial(runners(behaviours), marked_boards(), {.groups = marked_groups()});
}

TEST(Score, NoConstantEarnsAnything) {
  for (int constant = 0; constant <= kMaxChains; ++constant)
    EXPECT_EQ(score_if_right_when([=](int answer) { return answer == constant; }), 0) << constant;
}

TEST(Score, AMistakeCostsMarksNearWhereItIsMade) {
  EXPECT_NEAR(score_if_right_when([](int answer) { return answer < 8; }), 85, 2.5);
  EXPECT_NEAR(score_if_right_when([](int answer) { return answer > 0; }), 85, 2.5);
  EXPECT_GT(score_if_right_when([](int answer) { return answer != 13; }), 95);
}

TEST(Score, NoOneBoardDecidesAGroup) {
  for (std::size_t failed = 0; failed < marked_boards().size(); failed += 7) {
    std::vector<BoardVerdict> rows(marked_boards().size(), {Verdict::ac});
    rows[failed] = {Verdict::wa};
    for (const GroupResult& group : score_groups(rows, marked_boards(), marked_groups()))
      EXPECT_GE(group.share, 1 - 2.001 / static_cast<double>(group.total)) << group.name;
  }
}

TEST(Score, AGroupThatLostMarksThroughItsPartnersShowsOneOfThem) {
  const Behaviour zero = [](const Board&) { return saying(0); };
  const Trial trial = marked({zero});
  for (const GroupResult& group :
       score_groups(trial.rows, marked_boards(), marked_groups(), trial.runners.fresh()))
    EXPECT_GT(group.failure.value_or(Counterexample{}).expected, 0) << group.name;
}

TEST(Score, AProgramThatFailsOnlyInTheFastRunnerLosesNothingInAnyGroup) {
  const auto fresh = [](const Board& start) {
    return bfs::chains(start) >= 2 ? saying(99) : right(start);
  };
  const auto warm = [&](const Board& start) {
    return bfs::chains(start) == 0 ? saying(99) : fresh(start);
  };
  EXPECT_EQ(marked({warm, fresh}).passed, marked({fresh}).passed);
}

TEST(Score, BoardsWithOneAnswerCountSingly) {
  const std::vector<BoardVerdict> rows{{Verdict::ac}, {Verdict::wa}, {Verdict::ac}, {Verdict::ac}};
  const std::vector<BoardGroup> one{{"all", {0, 1, 2, 3}}};
  EXPECT_EQ(score_of_rows(rows, std::vector<Board>(4), one), 75);
  EXPECT_FALSE(score_groups(rows, std::vector<Board>(4), one)[0].is_paired);
}

TEST(Score, EveryBoardIsTriedAndCountedOnce) {
  const Behaviour wrong = with_fault("counts-last-scan");
  const Trial trial = marked({wrong, wrong});
  EXPECT_EQ(trial.tried, marked_boards().size());
  EXPECT_EQ(std::ranges::count(trial.rows, Verdict::wa, &BoardVerdict::verdict), trial.tried);
}

TEST(Score, HangsGiveTheSameRowsForAnyNumberOfJobs) {
  const auto hangs = [](const Board& start) {
    return bfs::chains(start) >= 8 ? hanging() : right(start);
  };
  std::vector<BoardVerdict> one, many;
  with_jobs(1, [&] { one = marked({hangs, hangs}).rows; });
  with_jobs(6, [&] { many = marked({hangs, hangs}).rows; });
  EXPECT_TRUE(std::ranges::equal(one, many, is_same));
  EXPECT_EQ(score_of_rows(one, marked_boards(), marked_groups()), 87.2);
}

// Each program hangs on the boards that a known fault gets wrong.
TEST(SlowScore, ASampleOfHangsComesCloseToTheScoreOfAllBoards) {
  const std::vector<Board> suite = built_in_suite();
  const std::vector<BoardGroup> groups = groups_by_play(suite);
  double errors = 0;
  for (const Fault& fault : all_faults()) {
    const Runner hangs = runner([&](const Board& start) {
      const Outcome outcome = play_fault(fault, start);
      const bool is_right =
          outcome.kind == Outcome::Kind::answer && outcome.answer == bfs::chains(start);
      return is_right ? saying(outcome.answer) : hanging();
    });
    const BoardRun whole = run_boards(hangs, 1, suite, {SIZE_MAX, SIZE_MAX});
    BoardRun sample = run_boards(hangs, 1, suite, {});
    run_rest_of_groups(hangs, {}, suite, groups, StopRule{}.goes_on, sample);
    const double error = std::abs(score_of_rows(sample.rows, suite, groups) -
                                  score_of_rows(whole.rows, suite, groups));
    EXPECT_LE(error, 4.5) << fault.name;  // three standard errors
    EXPECT_LE(sample.tried() - sample.passed(), 550U) << fault.name;
    errors += error;
  }
  EXPECT_LT(errors / static_cast<double>(all_faults().size()), 1.3);
}

TEST(Score, ASlowBoardIsNotTakenForAHang) {
  Runners slow = runners({right, right});
  for (Runner& one : slow.all) {
    one.ask = [](std::span<const Board> some, double timeout) {
      Outcome outcome = right(some[0]);
      if (outcome.answer >= 8) outcome.seconds = 0.6;
      return std::vector{some[0] == marked_boards()[0] || outcome.seconds > timeout ? hanging()
                                                                                    : outcome};
    };
  }
  // A quick board comes before the hang, so the timeout is short at first.
  std::vector<Board> boards{Board{}};
  boards.insert(boards.end(), marked_boards().begin(), marked_boards().end());
  const std::vector<BoardGroup> groups = groups_by_play(boards);
  const Trial trial = run_trial(slow, boards, {.groups = groups});
  EXPECT_EQ(trial.passed, boards.size() - std::ranges::count(boards, marked_boards()[0]));
}

TEST(Score, TheOrderOfTheBoardsDoesNotDecideTheScoreOfAProgramThatHangs) {
  std::vector<BoardGroup> one{{"all", std::vector<std::size_t>(1000)}};
  std::iota(one[0].members.begin(), one[0].members.end(), 0);
  const auto hangs = [](const Board& start) { return start == Board{} ? right(start) : hanging(); };
  for (const auto& [percent, first] : {std::pair(10, 0), {50, 0}, {50, 1}, {50, 500}, {90, 100}}) {
    std::vector<Board> boards(1000, board("R....."));
    std::fill_n(boards.begin() + first, 10 * percent, Board{});
    const Trial trial = run_trial(runners({hangs}), boards, {.groups = one});
    EXPECT_NEAR(score_of_rows(trial.rows, boards, one), percent, 3) << first;
  }
}

TEST(Score, AProgramThatAlwaysHangsIsTriedOnceInEachGroup) {
  const Behaviour hangs = [](const Board&) { return hanging(); };
  EXPECT_LE(marked({hangs}).tried, 1 + marked_groups().size());
}

TEST(Score, AProgramThatIsRightOnlyInTheFastRunnerGainsNothingInAnyGroup) {
  for (const BoardGroup& group : marked_groups()) {
    const std::vector<Board> members = boards_at(group.members, marked_boards());
    const auto fresh = [&](const Board& start) {
      return std::ranges::count(members, start) > 0 ? saying(99) : right(start);
    };
    EXPECT_EQ(marked({right, fresh}).passed, marked_boards().size() - members.size()) << group.name;
  }
}

}  // namespace
}  // namespace puyo
