#include <algorithm>

#include "base/text/errors.h"
#include "base/text/wording.h"
#include "cli/judge_options.h"
#include "cli/run_reports.h"
#include "cli/shared_options.h"
#include "engine/solvers/table.h"
#include "pipeline/cross_check.h"
#include "programs/running/runner.h"
#include "programs/running/variant.h"

namespace puyo {
namespace {

std::vector<Solver> chosen_solvers(const Arguments& arguments) {
  const SimdTarget target = chosen_target(arguments);
  const std::string reference = arguments.text("reference").value_or("bfs");
  const auto given = arguments.text("solvers");
  std::vector<std::string> names = given ? split(*given, ',') : names_of(built_in_solvers());
  if (arguments.has("reference") && std::ranges::count(names, reference) == 0)
    names.push_back(reference);
  std::vector<Solver> solvers;
  for (const std::string& name : names) {
    if (std::ranges::count(solvers, name, &Solver::name) > 0)
      throw InputError("--solvers names " + name + " twice");
    solvers.insert(name == reference ? solvers.begin() : solvers.end(), named_solver(name, target));
  }
  return solvers;
}

std::vector<NamedCandidate> built_variants(Builder& builder, const Words& paths) {
  std::vector<NamedCandidate> variants;
  std::vector<Note> passed_over;
  for (const Submission& file :
       find_submissions(builder, {.paths = paths, .takes_folders_whole = true}, passed_over)) {
    const Program program = built_variant(builder, file).prepared.built();
    variants.push_back({file.path, runners_of(program).fresh(), variant_counter(program)});
  }
  return variants;
}

ExitCode run_check(const Arguments& arguments, Console& console) {
  std::optional<Builder> builder;  // must outlast the plan's variants
  CheckPlan plan;
  plan.solvers = chosen_solvers(arguments);
  plan.trusts_first = arguments.text("reference").value_or("bfs") != "bfs";
  plan.reading = chosen_reading(arguments, console);
  plan.expect_path = arguments.text("expect");
  plan.max_findings = arguments.number("max-findings", 0, 10'000).value_or(plan.max_findings);
  plan.files = chosen_board_files(arguments, plan.reading, console);
  if (plan.expect_path == "-" && std::ranges::count(plan.files, "-", &BoardFile::path) > 0) {
    throw InputError("the boards and --expect cannot both come from standard input");
  }
  require_writable_reports(arguments);

  if (arguments.has("variant")) {
    const JudgeSettings settings = chosen_settings(arguments);
    get_ready_to_run(settings);
    plan.variants = built_variants(builder.emplace(settings), arguments.all("variant"));
    plan.variants_get_floating_boards = arguments.has("floating");
  }
  return deliver(cross_check(plan, board_progress(console)), arguments, console);
}

}  // namespace

Command check_command() {
  return {
      .name = "check",
      .operands = "[PATH...]",
      .summary = "cross-check the solvers, and any stated answers",
      .description =
          "Runs every solver on every board, and compares their answers and final boards with each "
          "other and with the answers that the files state. A PATH is a board file, a folder of "
          "them, or - for standard input, which is the default.",
      .examples = {{"check boards.txt", "cross-check a file"},
                   {"check boards.txt --expect mine.txt", "check your own program's answers too"},
                   {"check tests/", "check each N.in against its N.out"}},
      .options = concatenated(
          {{{"solvers", "A,B", "the solvers to run (default: all)", choices_of(built_in_solvers())},
            {"reference", "NAME", "the solver that the others are held to (default: bfs)",
             plain_choices(names_of(built_in_solvers()))},
            {"expect", "FILE",
             "a solver's answers for all the boards: one a line, as id,answer or as Case #1: 0"},
            repeatable({"variant", "PATH",
                        "a file or folder with a solver in C, C++ or Rust, to check beside ours"}),
            flag_option(),
            {"floating", "", "give variants the floating boards too"},
            {"max-findings", "N", "findings of each kind to show (default: 10)"},
            pad_option()},
           report_options(/*for_check=*/true),
           {config_option(), no_sandbox_option(), jobs_option(), simd_option()}}),
      .run = run_check,
  };
}

}  // namespace puyo
