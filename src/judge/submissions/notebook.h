#pragma once

#include <map>
#include <string>

#include "base/os/files.h"

namespace puyo {

struct Notebook {
  std::string code;  // its cells as one Python program, without what only IPython understands
  std::map<std::string, std::string> files;  // that it writes with %%writefile, by name
};

// Throws InputError.
Notebook read_notebook(const Path& file, std::size_t limit_bytes);

}  // namespace puyo
