#pragma once

#include "programs/languages/outline.h"

namespace puyo {

Outline python_outline(const std::string& source, const Language& language);

}  // namespace puyo
