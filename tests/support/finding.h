#pragma once

#include <map>
#include <string>
#include <vector>

#include "judge/submissions/submissions.h"

namespace puyo {

using Files = std::map<std::string, std::string>;

// Files in a scratch folder, and the submissions that are found there.
class Folder {
 public:
  explicit Folder(const Files& files) {
    for (const auto& [name, text] : files) {
      std::filesystem::create_directories((scratch_.path() / name).parent_path());
      write_file(scratch_.path() / name, text);
    }
  }

  const Path& path() const { return scratch_.path(); }

  // The paths of the selection, and of what is found, are from the folder.
  std::vector<Submission> find(Selection selection = {{""}}) {
    static Builder builder({.languages = built_in_languages(), .conditions = {}});
    for (std::string& one : selection.paths) one = path() / one;
    notes.clear();
    std::vector<Submission> found = find_submissions(builder, selection, notes);
    const std::size_t start = shown_path(path()).size() + 1;
    for (Submission& one : found) {
      one.path.erase(0, start);
      for (Companion& other : one.companions) other.path.erase(0, start);
    }
    return found;
  }

  std::vector<Note> notes;

 private:
  ScratchFolder scratch_;
};

}  // namespace puyo
