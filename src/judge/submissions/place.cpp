#include "judge/submissions/place.h"

#include <algorithm>

#include "base/text/ascii.h"
#include "judge/submissions/students.h"

namespace puyo {
namespace {

namespace fs = std::filesystem;

bool is_moodles(const Path& name) { return contains(name.native(), kMoodleMark); }

bool lies_beside_its_archive(const Path& folder) {
  return std::ranges::any_of(std::array{".zip", ".tar.gz", ".tgz"}, [&](const char* extension) {
    std::error_code ignored;
    return fs::exists(folder.native() + extension, ignored);
  });
}

// Moodle's names cannot be mistaken. Canvas's can: cs_201_2026_fall is a course.
void take_name(const Path& on_disk, bool is_in_named, Place& place) {
  const std::optional<Student> student = student_of(on_disk.filename());
  if (!student || place.is_surely_theirs) return;
  std::error_code ignored;
  const bool is_folder = fs::is_directory(on_disk, ignored);
  const bool is_sure = is_moodles(on_disk.filename()) ||
                       (is_folder ? lies_beside_its_archive(on_disk) : is_in_named);
  const bool has_year = contains(on_disk.filename().native(), "_202");
  if (is_folder && !is_sure && (!is_in_named || has_year)) return;
  place.student = student;
  place.is_surely_theirs = is_sure;
  place.students_folder = is_folder ? on_disk : Path();
}

}  // namespace

Place Place::of(const Path& path) {
  Place place{path, path};
  Path so_far;
  for (const Path& part : fs::absolute(path).lexically_normal())
    take_name(so_far /= part, false, place);
  return place;
}

Place Place::inner(const Path& inside) const {
  Place place = *this;
  for (const Path& part : inside.lexically_relative(file)) {
    place.path /= part;
    take_name(place.file /= part, true, place);
  }
  return place;
}

Path Place::home() const {
  if (!students_folder.empty()) return students_folder;
  if (!lone_solutions_folder.empty() && !student) return lone_solutions_folder;
  const Path folder = fs::absolute(file).lexically_normal().parent_path();
  // A folder of sources has its headers beside it.
  return folder.filename() == "src" && !student ? folder.parent_path() : folder;
}

}  // namespace puyo
