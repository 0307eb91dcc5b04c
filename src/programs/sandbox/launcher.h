#pragma once

#include <string>
#include <string_view>
#include <vector>

namespace puyo {

// The program starts itself again with this as its first argument, and must then call
// run_launcher() with the rest before it does anything else.
inline constexpr std::string_view kLauncherWord = "--internal-launcher";

int run_launcher(const std::vector<std::string>& words);

}  // namespace puyo
