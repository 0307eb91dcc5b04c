// The table of commands, in the languages of the files beside this one.
#pragma once

#include <string>
#include <vector>

#include "cli/command.h"

namespace puyo {

std::string man_sections(const std::vector<Command>& commands);
std::string bash_tables(const std::vector<Command>& commands);
std::string zsh_tables(const std::vector<Command>& commands);

}  // namespace puyo
