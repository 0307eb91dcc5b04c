// Code that lies in a post or a notebook.
#pragma once

#include <optional>
#include <string>
#include <vector>

#include "base/os/files.h"
#include "programs/languages/languages.h"

namespace puyo {

struct PastedCode {
  std::string language;
  std::string text;
};

bool may_hold_code(const Path& file);

// Each fenced block of a Markdown file that is a whole program, after as many blank lines as keep
// its line numbers; or a notebook's code cells as one program. Throws InputError.
std::vector<PastedCode> code_in(const Path& file, const std::vector<Language>& languages,
                                const std::optional<std::string>& language);

}  // namespace puyo
