#include "judge/grading/grading.h"

#include <gtest/gtest.h>

#include "base/jobs/jobs.h"
#include "support/finding.h"

namespace puyo {
namespace {

TEST(SlowGrading, OneSubmissionsTroubleDoesNotEndTheRun) {
  const std::string zero = "#include <stdio.h>\nint main(void) { puts(\"0\"); }";
  Folder folder({{"a.c", zero}, {"b.c", zero}});
  Builder builder({.languages = built_in_languages(), .conditions = {}});
  GradingPlan plan;
  plan.explain = [](auto&&...) {};
  plan.submissions = folder.find();
  plan.set.boards = {Board{}};
  bool has_thrown = false;
  RunResult run;
  with_jobs(1, [&] {
    grade_all(builder, plan, run, [&](std::size_t /*done*/, std::uint64_t /*boards*/) {
      if (!std::exchange(has_thrown, true)) throw std::logic_error("planted");
    });
  });
  ASSERT_EQ(run.submissions.size(), 2U);
  EXPECT_EQ(run.submissions[0].verdict, Verdict::skipped);
  EXPECT_TRUE(run.submissions[0].has_note("internal-error"));
  EXPECT_EQ(run.submissions[1].verdict, Verdict::ac);
  EXPECT_FALSE(run.partial);
}

}  // namespace
}  // namespace puyo
