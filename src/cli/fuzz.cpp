#include <set>

#include "base/os/interrupt.h"
#include "base/text/errors.h"
#include "base/text/utf8.h"
#include "cli/judge_options.h"
#include "cli/run_reports.h"
#include "cli/saved_boards.h"
#include "cli/shared_options.h"
#include "judge/grading/grading.h"
#include "pipeline/grading_boards.h"
#include "programs/languages/digest.h"
#include "search/generate/random.h"
#include "variants/fuzzing/fuzz_run.h"

namespace puyo {
namespace {

std::vector<Board> read_corpus(const Path& folder, const ReadOptions& reading,
                               const ColourSet& colours, std::vector<Note>& notes) {
  require_writable_folder(folder);
  if (files_under(folder).empty()) return {};
  return read_grading_boards(find_board_files({folder}, reading), reading, false, colours, notes)
      .boards;
}

FuzzBudget chosen_budget(const Arguments& arguments) {
  constexpr double kDefaultSeconds = 30;
  FuzzBudget budget{arguments.number<double>("time", 0.1, 1e7),
                    arguments.number("runs", 1, UINT64_MAX), chosen_seed(arguments)};
  if (!budget.seconds && !budget.boards) budget.seconds = kDefaultSeconds;
  return budget;
}

ExitCode run_fuzz(const Arguments& arguments, Console& console) {
  if (arguments.operands().size() != 1)
    throw InputError("fuzz needs one file or folder: a variant, a submission or an executable");
  const JudgeSettings settings = chosen_settings(arguments);
  RunResult result;
  result.command = "fuzz";
  result.conditions = settings.conditions;
  const Selection selection = chosen_selection(arguments, settings);
  get_ready_to_run(settings);
  Builder builder(settings);
  FuzzPlan plan{only_solution(builder, selection, result.notes),
                {},
                chosen_budget(arguments),
                !arguments.has("no-coverage")};
  plan.seeds = chosen_boards(arguments, console, result.notes).boards;
  result.suite = suite_digest(plan.seeds);
  result.shard = chosen_shard(arguments, digest(plan.submission.path));
  if (result.shard) plan.budget.seed = Random(plan.budget.seed, result.shard->index).next();
  require_writable_reports(arguments);
  if (const auto corpus = arguments.text("corpus")) {
    std::set<Board> known(plan.seeds.begin(), plan.seeds.end());
    plan.old_corpus = read_corpus(*corpus, chosen_reading(arguments, console),
                                  settings.conditions.colours, result.notes);
    for (const Board& board : plan.old_corpus) {
      if (known.insert(board).second) plan.seeds.push_back(board);
    }
  }

  const auto progress = [&](const std::string& text, double share) {
    if (console.is_progress_due()) console.show_progress(text, share);
  };
  const FuzzResult done = run_fuzzing(builder, plan, progress);
  result.submissions = {done.result};
  result.partial = was_interrupted();
  return deliver(result, arguments, console, Marking(arguments), [&](Outputs& outputs) {
    outputs.make_if_given("corpus", [&](const Path& folder) {
      save_corpus(folder, done.corpus);
      if (result.partial)
        console.note("note: the same command goes on from the boards in " +
                     printable(folder.native()));
    });
  });
}

}  // namespace

Command fuzz_command() {
  return {
      .name = "fuzz",
      .operands = "PATH",
      .summary = "search for a board on which a solver is wrong, crashes or hangs",
      .description =
          "Searches beyond the built-in suite. C and C++, as a variant or a whole program, get a "
          "coverage-guided search with ASan and UBSan, and a variant in Rust one without them; "
          "other languages get one that is steered by the boards' traits. A folder is taken as one "
          "solution. The search ends soon after the first failure.",
      .examples = {{"fuzz solver.cpp", "search for 30 seconds"},
                   {"fuzz solver.cpp --time 600 --corpus corpus/ --out found/",
                    "a long search that can be resumed"}},
      .options = concatenated(
          {{{"time", "SECONDS",
             "how long to search, building aside (default: 30, or no limit with --runs)"},
            {"runs", "N", "stop after about N boards"},
            seed_option(),
            colours_option(),
            {"corpus", "DIR",
             "start from the boards there too, and add the new ones worth keeping"},
            {"shard", "K/N",
             "be the Kth of N searches, each with its own boards; 'report' adds them up"},
            {"no-coverage", "", "steer by traits even for C, C++ and Rust"}},
           judge_options(),
           report_options(),
           {jobs_option()}}),
      .run = run_fuzz,
  };
}

}  // namespace puyo
