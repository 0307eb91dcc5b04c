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
  // Why it cannot be graded: a student handed in nothing that can be, or it cannot be read.
  std::optional<Note> obstacle = std::nullopt;
  std::string bytes = {};  // once read; past the limit, one more than that

  std::size_t size_limit() const { return std::size_t{language == kExecutable ? 64U : 1U} << 20; }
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

// Each is read only when its turn comes, so that a large class takes little memory.
Submission with_bytes(Submission submission);

}  // namespace puyo
