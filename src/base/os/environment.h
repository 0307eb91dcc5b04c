#pragma once

#include <cstdlib>
#include <filesystem>
#include <optional>
#include <string>

namespace puyo {

// Empty if it is not set.
inline std::string environment_value(const char* name) {
  const char* value = std::getenv(name);
  return value == nullptr ? "" : value;
}

// Our folder under an XDG base directory, such as ~/.cache/puyocheck. Nothing if there is no home.
inline std::optional<std::filesystem::path> user_folder(const char* variable,
                                                        const char* under_home) {
  const std::filesystem::path chosen = environment_value(variable);
  const std::filesystem::path home = environment_value("HOME");
  if (chosen.is_absolute()) return chosen / "puyocheck";
  if (home.is_absolute()) return home / under_home / "puyocheck";
  return std::nullopt;
}

}  // namespace puyo
