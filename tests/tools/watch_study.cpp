// Watches right solutions on a few deep boards. Each should be followed, and never take a wrong
// step.
#include <fmt/format.h>

#include <csignal>

#include "diagnosis/watch/watching.h"
#include "engine/solvers/bfs.h"
#include "judge/grading/intake.h"
#include "programs/sandbox/launcher.h"
#include "search/generate/profiles.h"

namespace puyo {
namespace {

std::vector<Board> deep_boards() {
  std::vector<Board> boards{sample_board()};
  for (const Profile& profile : all_profiles()) {
    if (profile.name != "chains") continue;
    for (const int chains : {5, 9, 13}) boards.push_back(generate(profile, {{}, {}, chains}, 1, 0));
  }
  return boards;
}

std::string study(Builder& builder, const Submission& submission) {
  const Intake intake = take_in(builder, submission);
  if (!intake.prepared.program) return "not built";
  const std::optional<Watched> watched = under_watcher(builder, intake.prepared);
  if (!watched) return "not followed";
  Follower follower(*watched);
  std::string result = "followed";
  for (const Board& board : deep_boards()) {
    Counterexample claimed{board, bfs::chains(board), bfs::trace(board), {}};
    claimed.outcome.answer = claimed.expected;
    follower.explain(claimed);
    if (claimed.wrong_step) {
      fmt::print("step {} of\n{}", claimed.wrong_step->step, board_text(board));
      return "took a wrong step";
    }
    if (!claimed.watched) result = "not followed";
  }
  return result;
}

int run(const Words& paths) {
  Builder builder({.languages = built_in_languages(), .conditions = {}});
  std::vector<Note> passed_over;
  std::map<std::string, int> counts;
  for (const Submission& one : find_submissions(builder, {paths}, passed_over)) {
    const std::string result = study(builder, one);
    ++counts[result];
    if (result != "followed") fmt::print("{}: {}\n", one.path, result);
  }
  for (const auto& [result, count] : counts) fmt::print("{} {}\n", count, result);
  return counts.contains("took a wrong step") ? 1 : 0;
}

}  // namespace
}  // namespace puyo

int main(int argc, char** argv) try {
  if (argc > 1 && argv[1] == puyo::kLauncherWord)
    return puyo::run_launcher({argv + 2, argv + argc});
  std::signal(SIGPIPE, SIG_IGN);
  return puyo::run({argv + 1, argv + argc});
} catch (const std::exception& error) {
  std::fprintf(stderr, "%s\n", error.what());
  return 2;
}
