#include "cli/command.h"

namespace puyo {

std::vector<Option> concatenated(const std::vector<std::vector<Option>>& groups) {
  std::vector<Option> options;
  for (const auto& group : groups) options.insert(options.end(), group.begin(), group.end());
  return options;
}

std::vector<Command> all_commands() {
  return {grade_command(),  fuzz_command(),    check_command(),  solve_command(),
          gen_command(),    explain_command(), report_command(), export_command(),
          faults_command(), doctor_command()};
}

}  // namespace puyo
