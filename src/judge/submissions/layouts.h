// The second stage of finding submissions: how the names in a download tell whose work it is.
#pragma once

#include <map>
#include <set>
#include <string>
#include <vector>

#include "judge/submissions/listing.h"
#include "judge/submissions/selection.h"

namespace puyo {

// Of a file, or of a folder or an archive with all that is in it.
struct Owner {
  Student student;
  std::string own_name;  // without what a site has put before it
  Path file;             // on disk
  bool is_folder;
};
using Owners = std::map<Path, Owner>;  // by whole_path()

struct Layouts {
  Owners owners;
  std::set<Path> looked_around;  // the folders of named files, each of which is judged once
};

// Adds the owners of what lies at a path that the user has named. If the path lies in a download,
// those of the whole download are added. Says whether a layout was found, and which in `notes`.
bool choose_layout(const ListedFile& named, const Selection& selection,
                   const std::vector<Language>& languages, Layouts& layouts,
                   std::vector<Note>& notes);

// Throws InputError unless --students takes this.
void require_known_layout(const std::string& layout);

}  // namespace puyo
