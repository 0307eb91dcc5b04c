#include "judge/submissions/students.h"

#include <algorithm>
#include <map>
#include <set>

#include "base/text/ascii.h"
#include "base/text/utf8.h"
#include "base/text/wording.h"

namespace puyo {
namespace {

bool is_number(const std::string& word) {
  return !word.empty() && std::all_of(word.begin(), word.end(), is_digit);
}

}  // namespace

std::optional<Student> student_of(const Path& file) {
  // Moodle: Full Name_ID_assignsubmission_file, as a folder or before the file's name.
  for (const Path& part : file) {
    const std::size_t mark = part.native().find(kMoodleMark);
    if (mark == std::string::npos) continue;
    const std::string owner = valid_utf8(part.native().substr(0, mark));
    const std::size_t id = owner.rfind('_');
    if (id != std::string::npos && id > 0)
      return Student{owner.substr(0, id), owner.substr(id + 1)};
  }
  // Canvas: name[_LATE]_USERID_FILEID_file
  Words words = split(file.filename().native(), '_');
  if (words.size() > 1 && words[1] == "LATE") words.erase(words.begin() + 1);
  const bool is_canvas = words.size() >= 4 && !words[0].empty() && !is_number(words[0]) &&
                         is_number(words[1]) && is_number(words[2]) && words[2].size() >= 3 &&
                         words[1] != "11559" && words[2] != "11559";
  return is_canvas ? std::optional(Student{valid_utf8(words[0]), words[1]}) : std::nullopt;
}

void name_students(std::vector<Submission>& submissions) {
  std::map<std::string, std::set<std::string>> ids_by_name;
  std::vector<std::pair<Submission*, Student>> owned;
  for (Submission& submission : submissions) {
    if (const auto student = student_of(std::filesystem::absolute(submission.file))) {
      ids_by_name[student->name].insert(student->id);
      owned.emplace_back(&submission, *student);
    }
  }
  for (const auto& [submission, student] : owned) {
    submission->student =
        student.name + (ids_by_name[student.name].size() > 1 ? " (" + student.id + ")" : "");
  }
}

}  // namespace puyo
