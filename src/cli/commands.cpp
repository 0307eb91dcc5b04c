#include "cli/command.h"

namespace puyo {

std::vector<Command> all_commands() {
  return {solve_command(), check_command(), gen_command(), explain_command(), faults_command()};
}

}  // namespace puyo
