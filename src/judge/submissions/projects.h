// Which sources are programs, and which files go with each.
#pragma once

#include <set>
#include <string>
#include <vector>

#include "judge/submissions/neighbours.h"
#include "judge/submissions/submission.h"
#include "programs/languages/builder.h"

namespace puyo {

// A file that is a submission, unless it turns out to be only a part of another.
struct SourceFile {
  Submission submission;
  Path name = {};  // under the home's folder; empty if it is pasted, or cannot be graded
  Home home = {};
  bool is_program = true;  // known for any file that another needs
};

class Projects {
 public:
  explicit Projects(Builder& builder)
      : builder_(builder), neighbours_(builder.settings().languages) {}

  // Whether just one of these files, by their extensions, is a program.
  bool has_one_program(const std::vector<Path>& files);

  // Fills in each one's companions.
  void complete(std::vector<SourceFile>& sources);

  // All the C or C++ files of a folder as one variant or program, or one in another language with
  // what it needs. Nothing if these files hold no solution, or several.
  std::optional<Submission> take_whole(const Path& folder, const std::vector<Path>& files);

  // Null if a program in this language is always one file.
  const Language* language_with_projects(const std::string& name) const;
  Neighbours& neighbours() { return neighbours_; }

 private:
  std::vector<Path> programs_among(const std::vector<Path>& files, std::size_t enough);
  void complete_python(const std::vector<SourceFile*>& sources);

  Builder& builder_;
  Neighbours neighbours_;
};

// What a solution needs is a part of it, and no submission. Gives the paths of such files.
std::set<std::string> drop_companions(std::vector<SourceFile>& sources);

}  // namespace puyo
