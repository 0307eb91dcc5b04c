// The first stage of finding submissions: what lies at a path, with archives as folders.
#pragma once

#include <memory>
#include <string>
#include <vector>

#include "base/os/scratch_folder.h"
#include "judge/submissions/archives.h"

namespace puyo {

struct ListedFile {
  enum class Kind {
    file,
    folder,      // or an archive that has been opened
    tool_files,  // such as a virtual environment, which is not looked into
    link,
    unreadable,
  };
  Kind kind = Kind::file;
  Path path;                                          // as the user would say it: class.zip/kim/a.c
  Path file;                                          // on disk
  std::string problem = {};                           // why it is unreadable
  std::vector<ListedFile> entries = {};               // in natural order, without hidden ones
  int depth = 0;                                      // in archives
  std::shared_ptr<ScratchFolder> unpacked = nullptr;  // that it lies in

  std::string name() const { return path.filename(); }
  bool is_closed_archive() const { return kind == Kind::file && can_unpack(path); }
  bool is_open_archive() const { return unpacked && file == unpacked->path(); }
};

// A folder's own entries, without theirs. Throws InputError with the cause alone.
std::vector<ListedFile> entries_of(const ListedFile& folder);

// Fills in all that lies under a folder, which becomes unreadable if it cannot be listed.
void list_all(ListedFile& folder);

// Turns an archive into a folder, or else into an unreadable file. One that is refused adds nothing
// to `so_far`.
void open_archive(ListedFile& archive, Unpacked& so_far);

// Absolute, without "..", and without a slash at its end.
Path whole_path(const Path& path);

}  // namespace puyo
