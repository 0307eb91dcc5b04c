#include "serve/site/worker.h"

#include <boost/algorithm/string/erase.hpp>

#include "diagnosis/explanation/explanation.h"
#include "diagnosis/watch/watching.h"
#include "engine/reading/suite.h"
#include "engine/solvers/bfs.h"
#include "judge/grading/grading.h"

namespace puyo {
namespace {

// The student's own board takes the counterexample's place, unshrunk, and even if it passes.
void show_board(Builder& builder, Intake& intake, const Trial& trial,
                std::span<const Board> boards) {
  const Trace rules = bfs::trace(boards[0]);
  const bool was_shrunk =
      intake.result.counterexample && intake.result.counterexample->board != boards[0];
  std::vector<Counterexample> shown{{boards[0], rules.chains(), rules, {}}};
  shown[0].outcome = was_shrunk || !intake.result.counterexample
                         ? trial.runners.fresh()(boards)[0]
                         : intake.result.counterexample->outcome;
  boost::erase_all(shown[0].outcome.errors, (intake.prepared.built().build_folder / "").native());
  if (!intake.is_logic_hidden) Watching(builder, intake.prepared).watch(shown);
  if (shown[0].is_wrong_step() && !shown[0].wrong_step) shown[0].observation.reset();
  intake.result.counterexample = shown[0];
  intake.result.further_findings.clear();
}

}  // namespace

Words WorkerTask::words() const {
  return {language, searches ? "search" : "verdict",
          board ? std::string(board->letters()) : "suite"};
}

WorkerTask WorkerTask::from_words(const Words& words) {
  return {words.at(0), words.at(1) == "search", board_from_letters(words.at(2))};
}

RunResult do_task(const WorkerTask& task, std::string source, JudgeSettings settings,
                  const std::function<void(std::uint64_t)>& on_progress) {
  settings.watch = task.searches;
  settings.repair = settings.repair && task.searches;
  settings.keeps_builds = false;
  Builder builder(std::move(settings), Descriptor(kLockDescriptor));
  const std::string& name = builder.toolchain(task.language).language.source;

  // It is given as bytes, in an empty folder, so no file of this machine can pass for a part of it.
  const ScratchFolder folder;
  GradingPlan plan;
  plan.submissions = {{.file = folder.path() / name,
                       .path = name,
                       .student = {},
                       .language = task.language,
                       .bytes = std::move(source),
                       .is_read = true,
                       .name = name}};
  plan.set.boards = task.board ? std::vector{*task.board} : built_in_suite();
  plan.explain = task.board ? show_board : explain_verdict;
  RunResult result;
  result.command = "grade";
  result.suite = suite_digest(plan.set.boards);
  grade_all(builder, plan, result,
            [&](std::size_t /*done*/, std::uint64_t boards) { on_progress(boards); });
  return result;
}

}  // namespace puyo
