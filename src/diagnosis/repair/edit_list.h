#pragma once

#include <vector>

#include "diagnosis/repair/edit.h"

namespace puyo {

// The edits that remove a known trap of the language.
std::vector<Edit> list_trap_edits(const Syntax& syntax, const Editing& editing);

// Every edit that is worth a try, those included. The likeliest and the cleanest come first.
std::vector<Edit> list_edits(const Syntax& syntax, const Editing& editing);

}  // namespace puyo
