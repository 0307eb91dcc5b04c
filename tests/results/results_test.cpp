#include "support/results.h"

#include "base/text/errors.h"
#include "report/formats/json.h"
#include "results/baseline.h"
#include "results/merging.h"

namespace puyo {
namespace {

std::vector<SavedResult> shuffled_shards(const RunResult& whole, std::uint64_t count) {
  std::vector<SavedResult> shards;
  for (std::uint64_t index = 1; index <= count; ++index) {
    RunResult part = whole;
    const Shard shard{index, count, "selection"};
    part.shard = shard;
    std::erase_if(part.submissions, [&](const auto& one) { return !shard.takes(one.path); });
    shards.insert(shards.begin() + any_below(static_cast<int>(index)), {"shard.json", part});
  }
  return shards;
}

TEST(Merging, ShardsInAnyOrderGiveTheWholeRun) {
  EXPECT_TRUE(holds([] {
    const RunResult whole = any_run();
    RC_ASSERT(run_json(merge_results(shuffled_shards(whole, 1 + any_below(5)))) == run_json(whole));
  }));
}

TEST(Merging, AMissingOrRepeatedShardIsRefused) {
  EXPECT_TRUE(holds([] {
    std::vector<SavedResult> shards = shuffled_shards(any_run(), 2 + any_below(4));
    shards.pop_back();
    RC_ASSERT_THROWS_AS(merge_results(shards), InputError);
    shards.push_back(shards[0]);
    RC_ASSERT_THROWS_AS(merge_results(shards), InputError);
  }));
}

TEST(Merging, ARefusalNamesTheCommandsThatDiffer) {
  std::vector<SavedResult> saved{{"1.json", {}}, {"2.json", {}}};
  saved[0].result.command = "grade";
  saved[1].result.command = "prove";
  for (const auto merge : {merge_results, updated_results}) {
    try {
      merge(saved);
      ADD_FAILURE();
    } catch (const InputError& error) {
      EXPECT_STREQ(error.what(),
                   "2.json does not belong with 1.json: one is from prove and one from grade");
    }
  }
}

TEST(Merging, SearchesOfOneSourceAddUpAndAFailureWins) {
  RunResult passing;
  passing.command = "fuzz";
  passing.submissions = {submission("a.c", Verdict::ac)};
  passing.submissions[0].tried = 10;
  RunResult failing = passing;
  failing.submissions[0].verdict = Verdict::wa;
  const RunResult sum = merge_results({{"1.json", passing}, {"2.json", failing}});
  ASSERT_EQ(sum.submissions.size(), 1U);
  EXPECT_EQ(sum.submissions[0].verdict, Verdict::wa);
  EXPECT_EQ(sum.submissions[0].tried, 20U);
}

TEST(Baseline, EachFileFindsItsEntryFromAnotherCheckout) {
  EXPECT_TRUE(holds([] {
    const RunResult before = any_run();
    const std::string prefix = std::array{"", "/home/a/", "checkout/"}[any_below(3)];
    RunResult now = before;
    for (SubmissionResult& one : now.submissions) one.path = prefix + one.path;
    const Matches matches = pair_reports(before, now).matches;
    RC_ASSERT(matches.size() == now.submissions.size());
    for (const auto& match : matches) RC_ASSERT(match.first == prefix + match.second->path);
  }));
}

TEST(Baseline, OnlyWhatNewlyFailsFailsTheRun) {
  EXPECT_TRUE(holds([] {
    const RunResult before = any_run();
    RunResult now = before;
    for (SubmissionResult& one : now.submissions) one.verdict = static_cast<Verdict>(any_below(8));
    compare_with_baseline(now, before, pair_reports(before, now));
    RC_ASSERT(now.gone && now.gone->empty());
    for (std::size_t at = 0; at < now.submissions.size(); ++at) {
      const Verdict was = before.submissions[at].verdict;
      const Verdict is = now.submissions[at].verdict;
      const bool is_worse =
          is_failure(is) && (!is_failure(was) || (is == Verdict::ce && was != is));
      RC_ASSERT(now.submissions[at].fails_the_run() == is_worse);
    }
  }));
}

// Each of 8 boards is passed, failed or not tried.
SubmissionResult any_failure(const std::string& path) {
  SubmissionResult one = submission(path, Verdict::wa);
  one.fingerprint = one.source = std::to_string(any_below(1000));
  BoardRecord& record = one.records["suite"];
  for (std::size_t board = 0; board < 8; ++board) {
    if (any_below(4) > 0) (any_below(4) > 0 ? record.passed : record.failed).add(board);
  }
  return one;
}

TEST(Baseline, AnUpdateLosesNoEntryAndAcceptsNothingThatFailed) {
  EXPECT_TRUE(holds([] {
    RunResult before = any_run();
    RunResult now = before;
    for (std::size_t at = 0; at < now.submissions.size(); ++at) {
      for (SubmissionResult* one : {&before.submissions[at], &now.submissions[at]}) {
        *one = any_failure(one->path);
        if (any_below(2) == 0) *one = submission(one->path, static_cast<Verdict>(any_below(8)));
      }
    }
    std::erase_if(now.submissions, [](const auto&) { return any_below(4) == 0; });
    const Pairing pairing{match_paths(before, now.submissions), {}, {}, {}};
    compare_with_baseline(now, before, pairing);
    const RunResult after = updated_baseline(before, improvements_in(now, pairing, false), now);
    RC_ASSERT(paths_of(after) == paths_of(before));

    RunResult again = now;
    compare_with_baseline(again, after, {match_paths(after, now.submissions), {}, {}, {}});
    for (std::size_t at = 0; at < now.submissions.size(); ++at) {
      RC_ASSERT(again.submissions[at].fails_the_run() == now.submissions[at].fails_the_run());
      RC_ASSERT(again.submissions[at].is_newly_skipped() == now.submissions[at].is_newly_skipped());
      RC_ASSERT(again.submissions[at].change != Change::fixed);
    }
  }));
}

}  // namespace
}  // namespace puyo
