// Single JSON values, for JSON Lines.
#pragma once

#include <exception>
#include <string>
#include <string_view>

namespace puyo {

// Why the JSON library refused a text, from the exception that it threw.
std::string json_cause(const std::exception& error);

// Why this is not JSON; empty if it is. A NUL byte counts as the end of the text.
std::string json_problem(std::string_view text);

// The string, with its quotes, must be valid JSON.
std::string json_unquoted(std::string_view string);
std::string json_quoted(std::string_view text);

}  // namespace puyo
