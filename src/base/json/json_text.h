// Single JSON values, for JSON Lines.
#pragma once

#include <string>
#include <string_view>

namespace puyo {

// Why this is not JSON; empty if it is.
std::string json_problem(std::string_view text);

// The string, with its quotes, must be valid JSON.
std::string json_unquoted(std::string_view string);
std::string json_quoted(std::string_view text);

}  // namespace puyo
