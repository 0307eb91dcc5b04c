#include "cli/arguments.h"
#include "cli/console.h"
#include "report/terminal/layout.h"
#include "search/faults/fault.h"

namespace puyo {
namespace {

ExitCode run_faults(const Arguments& /*arguments*/, Console& console) {
  for (const Fault& fault : all_faults()) {
    console.print(console.style().bold(fault.name) + "\n    " + wrapped(fault.advice(), 4));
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
          "Lists the catalogue of known mistakes. Each runs as a wrong solver in solve, check and "
          "explain, as fault:NAME.",
      .examples = {{"faults", "list them all"},
                   {"solve boards.txt --solver fault:closes-one-gap",
                    "see what one of them answers"},
                   {"audit boards.txt", "see which of them your boards would let pass"}},
      .options = {},
      .run = run_faults,
  };
}

}  // namespace puyo
