#pragma once

#include <optional>
#include <string>
#include <string_view>

#include "os/files.h"

namespace puyo {

// The public type of a Java source, after which javac wants the file named. `code` has no comments
// or literals.
std::optional<std::string> find_public_type(std::string_view code);

// The full name of the compiled class to run: of those with a main method, Main, or else
// `preferred`, or else the first.
std::optional<std::string> find_main_class(const Path& classes, const std::string& preferred);

}  // namespace puyo
