#pragma once

#include <optional>
#include <string>
#include <vector>

#include "base/os/files.h"
#include "judge/languages/languages.h"
#include "results/run_result.h"

namespace puyo {

struct Submission {
  Path file;
  std::string path;  // as reports give it
  std::optional<std::string> student;
  std::string language;
  // In place of a language, for a student who handed in nothing that can be graded.
  std::string why_not_gradable = {};
};

struct Selection {
  Words paths;
  Words include = {};
  Words exclude = {};
  std::optional<std::string> language = std::nullopt;  // for every file, whatever its extension
};

// In the order of the paths, and of names within a folder; each file once. What was passed over
// is added to `notes`. Throws InputError, also if there is no submission at all.
std::vector<Submission> find_submissions(const Selection& selection,
                                         const std::vector<Language>& languages,
                                         std::vector<Note>& notes);

}  // namespace puyo
