#pragma once

#include <optional>
#include <string>
#include <vector>

#include "judge/submissions/submissions.h"

namespace puyo {

inline constexpr const char* kMoodleMark = "_assignsubmission_";

struct Student {
  std::string name;
  std::string id;
};

// From the folder or file names that Moodle and Canvas give.
std::optional<Student> student_of(const Path& file);

// Namesakes get their ids after their names.
void name_students(std::vector<Submission>& submissions);

}  // namespace puyo
