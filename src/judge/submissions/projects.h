#pragma once

#include <map>
#include <optional>
#include <string>
#include <vector>

#include "judge/submissions/submissions.h"
#include "programs/languages/outline.h"

namespace puyo {

// Finds the files that a submission needs. It looks only at files of the same student, and without
// one, only in and below the submission's own folder.
class ProjectFinder {
 public:
  explicit ProjectFinder(const std::vector<Language>& languages) : languages_(languages) {}

  // Fills in its name and companions, if it needs any. `home` is as far up as it may reach.
  // Unless the owner is known, another solution is taken for another person's.
  void complete(Submission& submission, const Path& home, bool is_owner_known);

  // Whether a file in this language is a solution by itself.
  bool is_program(const Path& file, const std::string& language);

 private:
  // By the name that the student gave, which Canvas and Moodle put more before.
  using Listing = std::multimap<std::string, Path>;
  struct Gathering;

  const Listing& listing_of(const Path& folder);
  const Outline& outline_of(const Path& file, const Language& language);
  const std::vector<Path>& helper_units_in(const Path& folder, const Language& language);
  bool may_join(const Path& file, const Gathering& project);
  std::optional<Path> newest_named(const Path& name, const Gathering& project);
  void add_with_needs(const Path& name, const Path& file, Gathering& project);
  bool add_linked_unit(Gathering& project);

  const std::vector<Language>& languages_;
  std::map<Path, Listing> listings_;
  std::map<Path, Outline> outlines_;
  std::map<Path, std::vector<Path>> helper_units_;
};

// All the C or C++ files under a folder as one variant or program, or a Rust one with its modules.
// Nothing if the folder holds no solution, or several. Throws InputError.
std::optional<Submission> folder_as_project(const Path& folder,
                                            const std::vector<Language>& languages);

}  // namespace puyo
