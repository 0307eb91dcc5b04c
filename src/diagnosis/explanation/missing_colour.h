#pragma once

#include <optional>

#include "judge/trial/trial.h"

namespace puyo {

// For a failed trial: a note, if the program passes the suite once one colour is left out. Real
// Puyo engines have four.
std::optional<Note> find_missing_colour(const Trial& trial);

}  // namespace puyo
