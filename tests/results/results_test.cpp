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
    const auto matches = match_baseline(before, paths_of(now));
    RC_ASSERT(matches.size() == now.submissions.size());
    for (const auto& match : matches) RC_ASSERT(match.first == prefix + match.second->path);
  }));
}

TEST(Baseline, OnlyWhatNewlyFailsFailsTheRun) {
  EXPECT_TRUE(holds([] {
    const RunResult before = any_run();
    RunResult now = before;
    for (SubmissionResult& one : now.submissions) one.verdict = static_cast<Verdict>(any_below(8));
    compare_with_baseline(now, before, paths_of(now));
    RC_ASSERT(now.gone && now.gone->empty());
    for (std::size_t at = 0; at < now.submissions.size(); ++at) {
      const bool is_worse =
          is_failure(now.submissions[at].verdict) && !is_failure(before.submissions[at].verdict);
      RC_ASSERT(now.submissions[at].fails_the_run() == is_worse);
    }
  }));
}

TEST(Baseline, ARenamedFileKeepsItsEntryUnlessItWasCopied) {
  RunResult before;
  before.submissions = {submission("old.c", Verdict::wa)};
  RunResult renamed = before;
  renamed.submissions[0].path = "new.c";
  RunResult copied = renamed;
  compare_with_baseline(renamed, before, {"new.c"});
  compare_with_baseline(copied, before, {"new.c"}, [](const std::string&) { return true; });
  EXPECT_EQ(renamed.submissions[0].change, Change::still_failing);
  EXPECT_EQ(copied.submissions[0].change, Change::added);
}

}  // namespace
}  // namespace puyo
