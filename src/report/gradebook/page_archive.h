// A zip of students' pages.
#pragma once

#include <functional>
#include <string>
#include <vector>

#include "base/os/files.h"

namespace puyo {

// The zip's bytes; the same pages give the same bytes. Throws MachineError.
std::string page_archive(const std::vector<std::string>& names,
                         const std::function<std::string(std::size_t)>& page);

// Whether the file is a zip that holds nothing but our pages.
bool is_page_archive(const Path& file);

}  // namespace puyo
