#include "judge/grading/conclusion.h"

#include "diagnosis/explanation/explanation.h"
#include "support/runners.h"

namespace puyo {
namespace {

SubmissionResult concluded(const Behaviour& behaviour, bool is_logic_hidden = false) {
  std::vector<Board> boards = generated("mixed", 200);
  boards[0] = sample_board();
  Intake intake;
  intake.prepared.attempt.language = "executable";
  intake.prepared.program.emplace().build_folder = "/cache/1234";
  Builder builder({.languages = built_in_languages(), .conditions = {}, .watch = false});
  intake.is_logic_hidden = is_logic_hidden;
  const Trial trial = run_trial(runners({behaviour}), boards);
  conclude(intake, trial);
  explain_verdict(builder, intake, trial, boards);
  return intake.result;
}

TEST(Conclusion, NamesTheKnownFaultAndPlaysIt) {
  const SubmissionResult result = concluded(with_fault("counts-last-scan"));
  EXPECT_EQ(result.verdict, Verdict::wa);
  EXPECT_TRUE(result.has_note("fails-sample"));
  EXPECT_EQ(result.causes(), std::vector<std::string>{"counts-last-scan"});
  EXPECT_TRUE(result.diagnosis.value_or(Diagnosis{}).fault_outcome);
}

TEST(Conclusion, SaysNothingOfLogicThatIsHidden) {
  const SubmissionResult result = concluded(with_fault("counts-last-scan"), true);
  EXPECT_EQ(result.verdict, Verdict::wa);
  EXPECT_TRUE(result.notes.empty() && !result.diagnosis);
}

TEST(Conclusion, KeepsOurCacheOutOfATraceback) {
  const SubmissionResult result = concluded([](const Board&) {
    Outcome outcome;
    outcome.kind = Outcome::Kind::crash;
    outcome.errors = "File /cache/1234/Main.py";
    return outcome;
  });
  EXPECT_EQ(result.verdict, Verdict::re);
  EXPECT_EQ(result.findings().at(0).outcome.errors, "File Main.py");
}

}  // namespace
}  // namespace puyo
