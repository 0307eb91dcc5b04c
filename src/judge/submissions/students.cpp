#include "judge/submissions/students.h"

#include <algorithm>

#include "base/text/ascii.h"
#include "base/text/utf8.h"
#include "base/text/wording.h"

namespace puyo {
namespace {

using Words = std::vector<std::string>;

struct Named {
  Student student;
  std::string rest;
};

bool is_number(const std::string& word) { return !word.empty() && consists_of(word, "0123456789"); }
bool is_id(const std::string& word) { return is_number(word) && word != "11559"; }

// Full Name_ID_assignsubmission_file, as a folder or before the file's name. A group has no ID.
std::optional<Named> as_moodle(const std::string& part) {
  const std::size_t mark = part.find(kMoodleMark);
  if (mark == std::string::npos || mark == 0) return std::nullopt;
  const std::string owner = valid_utf8(part.substr(0, mark));
  const std::size_t id = owner.rfind('_');
  const std::size_t kind_end = part.find('_', mark + std::string_view(kMoodleMark).size());
  const std::string rest = kind_end == std::string::npos ? "" : part.substr(kind_end + 1);
  if (id == std::string::npos || id == 0) return Named{{owner, ""}, rest};
  return Named{{owner.substr(0, id), owner.substr(id + 1)}, rest};
}

// As in week_3_2024_puyo.c, or 2024_03_150_puyo.c.
bool is_a_date(const std::string& user, const std::string& file) {
  const bool has_year = (file.size() == 4 || file.size() == 8) && file.starts_with("20");
  return user.starts_with('0') || file.starts_with('0') || (user.size() <= 2 && has_year);
}

// name[_LATE]_USERID_FILEID_file, with text.html or link.html after the user's ID for typed and
// linked work. Under anonymous grading it begins [LATE_]anon_CODE.
std::optional<Named> as_canvas(const std::string& part) {
  const Words words = split(part, '_');
  const auto run = [&](std::size_t from, std::size_t to) {
    return joined({words.begin() + from, words.begin() + to}, "_");
  };
  for (std::size_t id = 1; id + 1 < words.size(); ++id) {
    const std::string before = run(0, id);
    const bool is_anonymous = before == "anon" || before == "LATE_anon";
    const bool is_typed = words[id + 1] == "text.html" || words[id + 1] == "link.html";
    const bool has_file = id + 2 < words.size() && is_id(words[id + 1]) &&
                          words[id + 1].size() >= 3 && !is_a_date(words[id], words[id + 1]);
    if (!(is_anonymous || is_id(words[id])) || !(is_typed || has_file)) continue;
    const bool is_late = before == "LATE_anon" || (id > 1 && words[id - 1] == "LATE");
    const std::string name = is_anonymous ? "anon" : run(0, is_late ? id - 1 : id);
    if (name.empty() || contains(name, "11559")) return std::nullopt;
    return Named{{valid_utf8(name), valid_utf8(words[id]), is_late},
                 run(id + (is_typed ? 1 : 2), words.size())};
  }
  return std::nullopt;
}

}  // namespace

std::optional<Student> student_of(const Path& path) {
  for (const auto read : {as_moodle, as_canvas}) {
    for (const Path& part : path) {
      if (const std::optional<Named> named = read(part)) return named->student;
    }
  }
  return std::nullopt;
}

std::string own_name(const Path& file) {
  for (const auto read : {as_moodle, as_canvas}) {
    const std::optional<Named> named = read(file.filename());
    if (named && named->rest.find_first_not_of('.') != std::string::npos) return named->rest;
  }
  return file.filename();
}

}  // namespace puyo
