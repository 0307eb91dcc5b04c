#pragma once

#include <optional>
#include <string>
#include <vector>

#include "judge/submissions/submission.h"

namespace puyo {

struct Selection {
  Words paths;
  Words include = {};
  Words exclude = {};
  std::optional<std::string> language = std::nullopt;  // for every file, whatever its extension
  // The paths may be a commit's changed files: some deleted, some no solutions, perhaps none left.
  bool is_of_changes = false;
  bool takes_folders_whole = false;  // where one holds just one solution
  std::vector<Student> roster = {};  // from a gradebook, with its groups
};

// In the order of the paths, and of names within a folder; each file once. What was passed over
// is added to `notes`. Throws InputError, also if there is no submission and there must be one.
std::vector<Submission> find_submissions(const Selection& selection,
                                         const std::vector<Language>& languages,
                                         std::vector<Note>& notes);

[[noreturn]] void refuse_for_no_submission(const Selection& selection,
                                           const std::vector<Note>& notes);

}  // namespace puyo
