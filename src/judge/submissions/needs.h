// Which other files a source needs, asked of its own compiler. The compiler runs in the sandbox, on
// copies of the files that the source mentions and may read. Its answers are cached as builds are.
#pragma once

#include <map>
#include <optional>
#include <string>
#include <vector>

#include "judge/submissions/neighbours.h"
#include "programs/languages/builder.h"

namespace puyo {

struct Need {
  Path file;
  bool is_included = false;  // as in Companion
  bool is_doubtful = false;
};
using Needs = std::map<Path, Need>;  // by name

// If the compiler refuses the source, these are the files that it mentions, as doubtful: building
// them all then shows the real error.
Needs needs_of(Builder& builder, Neighbours& neighbours, const NamedFile& entry, const Home& home,
               const Language& language);

// Python is asked about many files at once, since most of the cost is in starting it.
struct PythonFile {
  bool is_program = false;       // running it would read input and print
  std::optional<Words> imports;  // if it is run; nothing if one of the files cannot be parsed
};
// From texts by relative path. Empty if Python cannot be run.
std::map<std::string, PythonFile> ask_python(Builder& builder, const Language& language,
                                             const std::map<std::string, std::string>& files);

}  // namespace puyo
