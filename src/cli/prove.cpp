#include "base/os/interrupt.h"
#include "base/text/errors.h"
#include "cli/judge_options.h"
#include "cli/run_reports.h"
#include "cli/saved_boards.h"
#include "cli/shared_options.h"
#include "judge/grading/grading.h"
#include "variants/proving/prove_run.h"

namespace puyo {
namespace {

ExitCode run_prove(const Arguments& arguments, Console& console) {
  if (arguments.operands().size() != 1)
    throw InputError("prove needs one variant, as a file or a folder");
  ProofPlan plan;
  plan.limits.seconds = arguments.number<double>("time", 1, 1e6).value_or(plan.limits.seconds);
  plan.limits.megabytes =
      arguments.number("memory", 200, 1'000'000).value_or(plan.limits.megabytes);
  const JudgeSettings settings = chosen_settings(arguments);
  require_writable_reports(arguments);
  RunResult result;
  result.command = "prove";
  result.conditions = settings.conditions;
  get_ready_to_run(settings);
  Builder builder(settings);
  const Submission file = only_solution(builder, {.paths = arguments.operands()}, result.notes);

  plan.progress = [&](const std::string& text) {
    if (console.is_progress_due()) console.show_progress(text, -1);
  };
  plan.suite = chosen_boards(arguments, console, result.notes).boards;
  result.submissions = {run_proving(builder, built_variant(builder, file), plan)};
  if (was_interrupted()) throw Interrupted();
  result.suite = suite_digest(plan.suite);
  return deliver(result, arguments, console, Marking(arguments));
}

}  // namespace

Command prove_command() {
  return {
      .name = "prove",
      .operands = "PATH",
      .summary = "prove that a variant is right on every settled board",
      .description =
          "Takes a variant in C or C++, as a file or a folder, and says exactly what was proved "
          "and what was assumed. It suits code whose loops hardly depend on the board, such as "
          "bitboards. The exit code is 0 if it is proved, 1 if a board refutes it, and 3 if it is "
          "undecided; the variant then gets exhaustive tests of its fall and its groups.",
      .examples = {{"prove solver.cpp", "prove it, or find a board on which it is wrong"},
                   {"prove engine/ --flag=-mavx2 --colours RGBY", "an engine of four colours"}},
      .options = {{"time", "SECONDS",
                   "the most for the proof and the tests, building aside (default: 120)"},
                  {"memory", "MB", "the most for the prover (default: 4096)"},
                  {"boards", "PATH",
                   "boards to run before the proof, in place of the built-in suite"},
                  colours_option(),
                  flag_option(),
                  json_option(),
                  out_option(),
                  config_option(),
                  no_sandbox_option(),
                  jobs_option()},
      .run = run_prove,
  };
}

}  // namespace puyo
