#pragma once

#include <map>
#include <string>

#include "programs/languages/outline.h"

namespace puyo {

Outline native_outline(const std::string& source, const Language& language);

// A source that is no header, and that no other file includes.
bool is_native_unit(const std::string& name, const std::map<std::string, std::string>& files);

}  // namespace puyo
