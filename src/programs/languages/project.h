// A submission of several files.
#pragma once

#include <map>
#include <set>
#include <string>

#include "programs/languages/languages.h"
#include "results/observation.h"

namespace puyo {

inline constexpr std::size_t kMostProjectFiles = 200;

// Names are relative paths. A submission of one file has an empty project.
struct Project {
  std::string entry;  // the file that starts it
  std::string focus;  // the file whose text is the attempt's source: the entry, or one under repair
  std::map<std::string, std::string> others;      // the text of each file but the focus
  std::map<std::string, std::string> shims = {};  // our files, which a workaround puts beside them
  std::set<std::string> included = {};  // by another file, so the compiler is not given their names
};

struct Attempt;

// The text of each of the user's files; a lone source goes under `lone_name`.
std::map<std::string, std::string> own_files(const Attempt& attempt, const std::string& lone_name);
// Those and the shims, which is what a build needs.
std::map<std::string, std::string> files_of(const Attempt& attempt, const std::string& lone_name);

// The files to name to the compiler.
Words units_of(const Attempt& attempt, const std::string& lone_name);

// The text of all the user's files, to search in.
std::string whole_source(const Attempt& attempt);

Attempt with_focus(Attempt attempt, const std::string& name);

// The place in a tool's "FILE:LINE...", with line 0 if the file is not the user's. The name of a
// lone source is empty.
SourcePlace own_place(const Attempt& attempt, const Language& language, std::string_view text);

}  // namespace puyo
