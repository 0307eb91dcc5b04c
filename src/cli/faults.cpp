#include "cli/arguments.h"
#include "cli/console.h"
#include "report/terminal/layout.h"
#include "search/faults/fault.h"

namespace puyo {
namespace {

ExitCode run(const Arguments& /*arguments*/, Console& console) {
  for (const Fault& fault : all_faults()) {
    console.print(console.style().bold(fault.name) + "\n    " + wrapped(fault.advice, 4));
  }
  return ExitCode::ok;
}

}  // namespace

Command faults_command() {
  return {
      .name = "faults",
      .operands = "",
      .summary = "list the known mistakes",
      .description =
          "Lists the catalogue of known mistakes. Each runs as a wrong solver wherever a "
          "solver can be named, as fault:NAME.",
      .examples = {{"faults", "list them all"},
                   {"check boards.txt --solvers bfs,fault:closes-one-gap",
                    "see whether your boards catch one"}},
      .options = {},
      .run = run,
  };
}

}  // namespace puyo
