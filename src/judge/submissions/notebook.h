#pragma once

#include <map>
#include <string>
#include <string_view>

#include "base/json/json_input.h"

namespace puyo {

struct Notebook {
  std::string code;  // its cells as one Python program, without what only IPython understands
  std::map<std::string, std::string> files;  // that it writes with %%writefile, by name

  void add_cell(std::string_view text);
};

// Throws InputError.
Notebook read_notebook(const JsonDocument& document);

}  // namespace puyo
