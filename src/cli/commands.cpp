#include "cli/command.h"

namespace puyo {

std::vector<Command> all_commands() { return {solve_command(), check_command()}; }

}  // namespace puyo
