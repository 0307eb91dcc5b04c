#pragma once

#include <string>
#include <vector>

#include "cli/command.h"

namespace puyo {

std::string program_help(const std::vector<Command>& commands);
std::string command_help(const Command& command);

}  // namespace puyo
