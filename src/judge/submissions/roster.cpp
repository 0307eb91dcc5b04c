#include "judge/submissions/roster.h"

#include <algorithm>
#include <map>

#include "base/text/ascii.h"
#include "judge/submissions/students.h"

namespace puyo {

void mark_namesakes(std::vector<Submission>& all) {
  std::map<std::string, std::set<std::string>> ids;
  for (const Submission& one : all) {
    if (one.student) ids[one.student->name].insert(one.student->id);
  }
  for (Submission& one : all) {
    if (one.student) one.student->has_namesake = ids[one.student->name].size() > 1;
  }
}

std::set<std::string> drop_helpers(std::vector<Submission>& all, ProjectFinder& projects) {
  const auto is_program = [&](const Submission& one) {
    return !one.language.empty() && (one.is_read || projects.is_program(one.file, one.language));
  };
  std::set<std::string> needed;
  for (const Submission& one : all) {
    for (const Companion& other : one.companions) needed.insert(other.path);
  }
  // Two files that only need each other both stay.
  std::set<std::string> helpers;
  for (const Submission& one : all) {
    if (one.companions.empty() || (needed.contains(one.path) && !is_program(one))) continue;
    for (const Companion& other : one.companions) helpers.insert(other.path);
  }
  std::erase_if(
      all, [&](const Submission& one) { return helpers.contains(one.path) && !is_program(one); });
  return helpers;
}

void drop_needless_rows(std::vector<Submission>& all) {
  const auto is_placeholder = [](const Submission& one) {
    return one.obstacle && one.obstacle->is("nothing-to-grade");
  };
  std::set<Student> with_row;
  for (const Submission& one : all) {
    if (one.student && !is_placeholder(one)) with_row.insert(*one.student);
  }
  // A photo's name can look like one from Canvas, which is believed only among its like.
  const bool is_class = !with_row.empty() || std::ranges::all_of(all, is_placeholder);
  std::erase_if(all, [&](const Submission& one) {
    const bool is_student =
        is_class || contains(std::filesystem::absolute(one.path).native(), kMoodleMark);
    return is_placeholder(one) &&
           !(is_student && with_row.insert(one.student.value_or(Student{})).second);
  });
}

}  // namespace puyo
