#pragma once

#include <string>
#include <vector>

#include "cli/command.h"

namespace puyo {

// "puyocheck solve [OPTION...] [PATH...]" and "-j, --jobs N"
std::string usage_of(const Command& command);
std::string usage_of(const Option& option);

std::string program_help(const std::vector<Command>& commands);
std::string command_help(const Command& command);

}  // namespace puyo
