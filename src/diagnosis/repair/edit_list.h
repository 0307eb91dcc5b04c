#pragma once

#include <vector>

#include "diagnosis/repair/edit.h"

namespace puyo {

enum class EditKinds { traps, all };

// The edits that are worth a try. The likeliest and the cleanest come first.
std::vector<Edit> list_edits(const Syntax& syntax, const Editing& editing,
                             EditKinds kinds = EditKinds::all);

}  // namespace puyo
