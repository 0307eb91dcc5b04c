#pragma once

#include <memory>
#include <optional>

#include "judge/submissions/archives.h"
#include "judge/submissions/submission.h"

namespace puyo {

// A file or folder on disk, where the user would say that it is, and whose it is.
struct Place {
  Path file;
  Path path;
  Path named = {};  // the folder or archive on the command line that it lies in
  std::optional<Student> student = std::nullopt;
  bool is_surely_theirs = false;    // so no name further in can say otherwise
  Path students_folder = {};        // on disk, if the student has one
  Path lone_solutions_folder = {};  // the folder or archive that it lies in, if that has no other
  int depth = 0;                    // in archives
  std::shared_ptr<ScratchFolder> unpacked = nullptr;
  std::shared_ptr<Unpacked> allowance = nullptr;  // of the archive that it lies in
  bool is_students_allowance = false;

  // Of a path on the command line.
  static Place of(const Path& path);
  // Of a path under this folder.
  Place inner(const Path& inside) const;
  // How far up a project may reach from this file.
  Path home() const;
};

}  // namespace puyo
