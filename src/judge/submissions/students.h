#pragma once

#include <optional>
#include <string>
#include <vector>

#include "base/os/files.h"
#include "results/run_result.h"

namespace puyo {

inline constexpr const char* kMoodleMark = "_assignsubmission_";

// From the first of the path's parts that is named as Moodle or Canvas names what is handed in.
std::optional<Student> student_of(const Path& path);

// A file's name without what Moodle or Canvas has put before it.
std::string own_name(const Path& file);

}  // namespace puyo
