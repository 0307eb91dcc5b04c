#include "base/text/ascii.h"
#include "base/text/errors.h"
#include "base/text/utf8.h"
#include "engine/core/frames.h"
#include "engine/solvers/bfs.h"
#include "report/formats/formats.h"
#include "report/formats/github.h"
#include "report/page/playback.h"
#include "report/terminal/outcome_text.h"
#include "report/terminal/run_text.h"
#include "support/results.h"

namespace puyo {
namespace {

TEST(Report, ASavedRunRendersAsTheRunDid) {
  EXPECT_TRUE(holds([] {
    const RunResult run = any_run();
    const RunResult read = read_run_json(JsonDocument("report.json", run_json(run)));
    RC_ASSERT(run_json(read) == run_json(run));
    RC_ASSERT(run_text(read, {}) == run_text(run, {}));
    RC_ASSERT(run_csv(read) == run_csv(run));
    RC_ASSERT(run_junit(read) == run_junit(run));
  }));
}

RunResult saved_with_cause(Outcome::Kind kind, const std::string& cause) {
  RunResult run;
  run.command = "fuzz";
  run.submissions = {submission("a.c", Verdict::re)};
  Outcome& outcome = run.submissions[0].counterexample.emplace().outcome;
  outcome.kind = kind;
  outcome.cause.words = cause;
  return read_run_json(JsonDocument("report.json", run_json(run)));
}

// Releases 1.0 and 1.1 stored it only in the cause's words.
TEST(Report, AStoredExitCodeIsNotTakenForACrash) {
  const std::string text = run_text(saved_with_cause(Outcome::Kind::crash, "exit code 3"), {});
  EXPECT_TRUE(contains(text, "stops with exit code 3")) << text;
  EXPECT_FALSE(contains(text, "outside an array")) << text;
}

TEST(Report, HintsWithholdAStoredCausesLineAndNoMore) {
  const RunResult run =
      saved_with_cause(Outcome::Kind::memory_error, "overflow at line 7 in puyo_chains_batch");
  EXPECT_TRUE(contains(run_text(within_hints(run, Hints::line), {}), "at line 7"));
  const std::string text = run_text(within_hints(run, Hints::step), {});
  EXPECT_TRUE(contains(text, "puyo_chains_batch)")) << text;
  EXPECT_FALSE(contains(text, "line 7")) << text;
}

TEST(Report, AStoredBoardWithTooFewRowsIsRefused) {
  std::string saved = run_json(saved_with_cause(Outcome::Kind::crash, ""));
  const std::string_view row = R"("......",)";
  saved.erase(saved.find(row), row.size());
  EXPECT_THROW(read_run_json(JsonDocument("report.json", saved)), InputError);
}

TEST(Report, UsersTextStaysText) {
  EXPECT_TRUE(holds([] {
    const RunResult run = any_run();
    const std::string text = run_text(run, {});
    RC_ASSERT(printable_lines(text) == text);
    RC_ASSERT(!contains(without_commands(text), "\n::"));
    const std::string page = run_html(run, marks_of(run));
    const std::size_t data = page.find('{', page.find("application/json"));
    RC_ASSERT(page.find('<', data) == page.find("</script>", data));
  }));
}

TEST(Report, ACauseIsWordedByItsKind) {
  Outcome outcome;
  outcome.kind = Outcome::Kind::crash;
  outcome.cause = {Cause::Kind::exit_code, 3};
  EXPECT_EQ(what_it_did(outcome), "ends with exit code 3");
  outcome.cause = {Cause::Kind::signal, SIGSEGV, "", 0, true};
  EXPECT_EQ(what_it_did(outcome), "crashes (SIGSEGV in puyo_chains_batch)");
}

TEST(Frames, RingOnlyWhatPopsAndSayHowFarEachPuyoFalls) {
  const Trace rules = bfs::trace(board("G.....", "RR....", "RR...."));
  const std::vector<Frame> frames = frames_of(rules, rules);
  ASSERT_EQ(frames.size(), 4U);
  EXPECT_EQ(frames[1].popping.count(), 4U);
  EXPECT_EQ(frames[3].event, Frame::Event::fallen);
  EXPECT_EQ(frames[3].drops[kCells - kColumns], 2);
}

TEST(Frames, AnEarlyFallIsNotTakenForAPop) {
  const Board start = board("G.....", "RR....", "RR....");
  const std::vector<Frame> frames =
      frames_of(faulty_solver("falls-mid-step").trace(start), bfs::trace(start));
  ASSERT_EQ(frames.size(), 2U);
  EXPECT_EQ(frames[1].event, Frame::Event::popped_and_moved);
}

TEST(Frames, APuyoThatFallsOntoItsOwnColourIsNotRinged) {
  const Board start = board("R.....",  //
                            "GGGG..",  //
                            "RRRR..");
  for (const char* fault : {"falls-mid-step", "shifts-after-each-group"}) {
    const std::vector<Frame> frames =
        frames_of(faulty_solver(fault).trace(start), bfs::trace(start));
    ASSERT_EQ(frames.size(), 2U) << fault;
    EXPECT_EQ(frames[1].event, Frame::Event::changed) << fault;
  }
}

Counterexample watched_on(const Board& start) {
  Counterexample found{start, bfs::chains(start), bfs::trace(start), {}};
  found.watched = true;
  return found;
}

TEST(Frames, TheRulesEndEachPhaseWithTheWatchedProgram) {
  Counterexample found = watched_on(board("G.....", "RR....", "RR...."));
  const auto [popped, fallen] = found.rules.steps[0];
  const Board short_fall = board("G.....", "......");
  found.moments = {{1, WrongStep::Phase::popping, board("G.....", "......", "RR...."), 10},
                   {1, WrongStep::Phase::popping, popped, 10},
                   {1, WrongStep::Phase::falling, short_fall, 20}};
  found.wrong_step = {1, WrongStep::Phase::falling, popped, fallen, short_fall};
  const Playback playback = playback_of(found);
  std::vector<std::pair<Frame::Event, int>> shown;
  shown.reserve(playback.scenes.size());
  for (const Playback::Scene& scene : playback.scenes) {
    EXPECT_EQ(scene.differing.count(), shown.size() == playback.wrong_scene ? 2U : 0U);
    shown.emplace_back(playback.rules[scene.rules].event, playback.other[scene.other].line);
  }
  using Event = Frame::Event;
  const decltype(shown) expected{{Event::start, 0},         {Event::about_to_pop, 0},
                                 {Event::about_to_pop, 10}, {Event::popped, 10},
                                 {Event::fallen, 20},       {Event::end, 0}};
  EXPECT_EQ(shown, expected);
  EXPECT_EQ(playback.wrong_scene, 4U);
  EXPECT_EQ(playback.other.back().event, Event::unfollowed);
}

TEST(Frames, AProgramThatStopsEarlyGoesWrongWithItsBoardUnchanged) {
  Counterexample found = watched_on(board("RRRR.."));
  found.wrong_step = {1, WrongStep::Phase::popping, found.board, Board{}, found.board};
  const Playback playback = playback_of(found);
  const Playback::Scene& scene = playback.scenes.at(playback.wrong_scene.value_or(0));
  EXPECT_EQ(playback.other[scene.other].event, Frame::Event::unchanged);
  EXPECT_EQ(scene.differing.count(), 4U);
}

}  // namespace
}  // namespace puyo
