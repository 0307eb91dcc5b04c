#pragma once

#include <string>
#include <vector>

#include "cli/command.h"

namespace puyo {

// Lines of up to 80 columns. The first line's indentation is taken as already printed.
std::string wrapped(std::string_view text, std::size_t indent);

std::string program_help(const std::vector<Command>& commands);
std::string command_help(const Command& command);

}  // namespace puyo
