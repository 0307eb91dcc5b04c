#pragma once

#include "programs/languages/outline.h"

namespace puyo {

Outline jvm_outline(const std::string& source, const Language& language);

}  // namespace puyo
