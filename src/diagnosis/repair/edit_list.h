#pragma once

#include <span>
#include <vector>

#include "diagnosis/repair/edit.h"

namespace puyo {

// Every edit that is worth a try, the likeliest first: by its kind, and by whether it is on one of
// the suspected lines, in their loops, or in their functions.
std::vector<Edit> list_edits(const Syntax& syntax, const Editing& editing,
                             std::span<const int> suspected_lines);

}  // namespace puyo
