// The third stage of finding submissions: whose each file is, and which others are that person's.
#pragma once

#include <map>
#include <optional>
#include <set>
#include <vector>

#include "judge/submissions/layouts.h"
#include "judge/submissions/neighbours.h"

namespace puyo {

struct OwnedFile {
  // Not a folder, unless it is a student's own: that comes last, and stands for the student.
  ListedFile listed;
  std::optional<Student> student;
  Path named;  // the path on the command line that led to it
  // A student's own folder or archive; otherwise the named folder or the archive that it lies in.
  Home home = {};
  Path name = {};  // under the home's folder
  bool is_in_build_folder = false;

  bool is_named() const { return listed.path == named; }
};

// The files at a path that the user has named. Archives are opened on the way, if they are a
// student's or lie in another archive, unless the selection excludes them.
class OwnedFiles {
 public:
  OwnedFiles(const Owners& owners, const Selection& selection);

  std::vector<OwnedFile> at(ListedFile named, Unpacked& so_far) const;

 private:
  void take_owner(const Path& path, OwnedFile& file) const;
  void add(ListedFile listed, OwnedFile like, Unpacked& so_far, std::vector<OwnedFile>& all) const;

  const Owners& owners_;
  const Selection& selection_;
  std::map<std::string, std::set<std::string>> ids_;  // by name
  std::map<std::pair<Path, Student>, std::shared_ptr<std::vector<NamedFile>>> loose_files_;
};

}  // namespace puyo
