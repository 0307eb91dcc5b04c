// What git says of the working folder. Without git, or a repository, it says nothing.
#pragma once

#include <map>
#include <string>
#include <vector>

#include "base/os/scratch_folder.h"

namespace puyo {

class Git {
 public:
  using ByPath = std::map<std::string, std::string>;

  explicit Git(bool confined) : confined_(confined) {}

  struct Removal {
    std::string version;   // git's name for its last contents
    std::string new_path;  // if it was renamed
    // Staged or committed. Else it may have been moved without telling git.
    bool is_recorded = false;
  };
  using Removals = std::map<std::string, Removal>;

  // How these files last went, and perhaps others.
  Removals removals(const std::vector<std::string>& paths) const;
  std::string contents(const std::string& version) const;

  // Given the contents of files that went and came, the old path of each one that was renamed.
  // This needs no repository.
  ByPath renames(const ByPath& went, const ByPath& came) const;

 private:
  std::string run(const Path& where, const std::vector<std::string>& arguments) const;

  bool confined_;
  ScratchFolder scratch_;
};

}  // namespace puyo
