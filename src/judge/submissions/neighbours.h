// A quick look at sources and their folders, so that a compiler is asked only when there is
// something to ask, and is shown only files that the submission may read.
#pragma once

#include <map>
#include <memory>
#include <set>
#include <string>
#include <vector>

#include "base/os/files.h"
#include "programs/languages/languages.h"
#include "programs/languages/memo.h"

namespace puyo {

struct NamedFile {
  Path name;  // the whole path by which other files know it
  Path file;  // on disk
};

// How far a solution may reach for other files.
struct Home {
  Path folder;
  bool is_one_persons = false;  // otherwise another solution is taken for another person's
  // A student's files that lie among the whole class's, newest first. `folder` then only stands for
  // one that would hold these, under the names that the student gave.
  std::shared_ptr<const std::vector<NamedFile>> loose_files = nullptr;
  bool has_one_program = false;
};

struct Glance {
  bool has_main = false;         // it names a function main, outside comments
  bool has_puyo_chains = false;  // or a variant's function
  bool has_condition = false;    // an #if, which may hide its main
  std::set<std::string> words;   // among which is the name of any file that it uses
  // In C and C++, the names that stand before a `(`, and those of them that a body follows.
  std::set<std::string> called = {};
  std::set<std::string> with_body = {};
};
Glance glance_at(const std::string& source, const Language& language);

// As UTF-8, and empty if it cannot be read: grading it says why.
std::string source_of(const Path& file, const Language& language);

// Remembers what it has read. Safe on any thread.
class Neighbours {
 public:
  explicit Neighbours(const std::vector<Language>& languages) : languages_(languages) {}

  const Glance& glance(const Path& file, const Language& language);
  // Whether it has a main, or is a variant. A Python file's text cannot tell.
  bool is_program(const Path& file, const Language& language);

  // The files of the home that the words of this one could name, and of those in turn; the nearest
  // first. `entry` is the name of the file that starts the program.
  std::vector<NamedFile> mentioned_by(const NamedFile& start, const Path& entry, const Home& home,
                                      const Language& language);

  const std::vector<NamedFile>& files_in(const Path& folder, const Home& home) {
    return listing(folder, home).files;
  }
  // The C and C++ sources in a folder of the home that may be no programs.
  const std::vector<NamedFile>& units_in(const Path& folder, const Home& home,
                                         const Language& language);

 private:
  struct Listing {
    std::vector<NamedFile> files;
    std::multimap<std::string, NamedFile> files_by_word;
    std::multimap<std::string, Path> folders_by_word;
  };
  const Listing& listing(const Path& folder, const Home& home);
  void add_mentioned(const Path& folder, const std::set<std::string>& words, const Home& home,
                     const Language& language, std::vector<NamedFile>& found);
  bool is_of_family(const Path& name, const Language& language) const;

  const std::vector<Language>& languages_;
  Memo<Glance> glances_;
  Memo<Listing> listings_;
  Memo<std::vector<NamedFile>> units_;
};

bool is_header(const Path& file);

}  // namespace puyo
