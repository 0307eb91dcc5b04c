#pragma once

#include <optional>

#include "programs/languages/program.h"

namespace puyo {

// For C or C++ that does not build: a note that names the flags for a newer standard or an
// instruction set, if it builds with those.
std::optional<Note> find_needed_flags(Builder& builder, const Prepared& failed);

}  // namespace puyo
