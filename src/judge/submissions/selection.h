#pragma once

#include <optional>
#include <string>
#include <vector>

#include "base/os/files.h"
#include "programs/languages/languages.h"
#include "results/run_result.h"

namespace puyo {

// What the user has asked to be graded.
struct Selection {
  Words paths;
  Words include = {};
  Words exclude = {};
  std::optional<std::string> language = std::nullopt;  // for every file, whatever its extension
  // The paths may be a commit's changed files: some deleted, some no solutions, perhaps none left.
  bool is_of_changes = false;
  bool takes_folders_whole = false;  // where one holds just one solution
  std::string layout = {};           // as --students gives it
  bool is_for_marks = false;
  std::vector<Student> roster = {};  // from a gradebook, with its groups
  Words run_files = {};  // such as its reports, which are nobody's work wherever they lie

  // By the patterns. `named` is the one of the paths that led to the file.
  bool takes(const Path& file, const Path& named) const;
  bool excludes(const Path& file, const Path& named) const;
};

}  // namespace puyo
