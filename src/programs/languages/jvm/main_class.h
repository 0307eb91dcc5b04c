#pragma once

#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "base/os/files.h"
#include "programs/languages/languages.h"

namespace puyo {

// The public type of a Java source, after which javac wants the file named. `code` has no comments
// or literals.
std::optional<std::string> find_public_type(std::string_view code);

// What a source with this code is called for its compiler.
Path file_name_for(const std::string& code, const Language& language, Path usual);

// The full name of the compiled class to run: of those with a main method, the first that is
// `preferred`, or else the first in the code.
std::optional<std::string> find_main_class(const Path& classes,
                                           const std::vector<std::string>& preferred,
                                           std::string_view code);

}  // namespace puyo
