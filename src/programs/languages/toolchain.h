#pragma once

#include <map>
#include <optional>
#include <string>

#include "base/os/files.h"
#include "programs/languages/languages.h"

namespace puyo {

// A language's tools, as this machine has them.
struct Toolchain {
  Language language;
  std::string missing;  // a tool that was not found; the rest is then empty
  std::map<std::string, Path> tools;
  Path home;  // the folder above the first tool's `bin`
  Words readable;
  Words environment;
  Words identity;  // changes when a tool is replaced

  // A command of the row, with its tool as a path and each {name} replaced.
  Words command(Words words, std::map<std::string, std::string> values) const;
};

Toolchain find_toolchain(const Language& language);

std::optional<Path> find_on_path(const std::string& tool);

}  // namespace puyo
