#include "judge/submissions/students.h"

#include "judge/submissions/regex.h"

namespace puyo {
namespace {

// name[_LATE]_USERID_FILEID_file, with text.html or link.html after the user's ID for typed and
// linked work. Under anonymous grading it begins [LATE_]anon_CODE.
constexpr const char* kCanvas = R"((?sx) ^
  (?: (?<late>LATE_)? (?<name>anon) _ (?<id>(?<code>[^_]+))
    | (?<name>(?:(?!_assignsubmission_|_attempt_\d{4}-).)*?) (?<late>_LATE)? _ (?<id>[1-9][0-9]*) )
  _ (?: (?<number>[1-9][0-9]*) _ (?<file>.*) | (?:text|link)\.html ) $)";

// Full Name_ID_assignsubmission_KIND, as a folder or before the file's name.
constexpr const char* kMoodle = R"((?sx) ^
  (?<name>.+?) (?:_(?<id>[0-9]+))? _assignsubmission_ [^_]* (?:_(?<file>.*))? $)";

// Title_USERNAME_attempt_DATE_file, and a receipt that ends in DATE.txt.
constexpr const char* kBlackboard = R"((?sx) ^
  (?<name>.+?) _attempt_ \d{4}(?:-\d\d){5} (?: \.txt | _(?<file>.*) )? $)";

}  // namespace

std::optional<SiteName> read_site_name(Site site, const std::string& name) {
  static const std::array kPatterns{Regex(kCanvas), Regex(kMoodle), Regex(kBlackboard)};
  std::optional<Regex::Groups> match = kPatterns[static_cast<int>(site)].search(name);
  if (!match) return std::nullopt;
  Regex::Groups& groups = *match;
  SiteName read{{groups["name"].empty() ? groups["id"] : groups["name"], groups["id"]},
                groups["file"].find_first_not_of('.') == std::string::npos ? name : groups["file"],
                groups["number"]};
  if (site == Site::canvas) {
    read.student.late = groups.contains("late");
    read.is_unmistakable =
        groups.contains("late") || groups.contains("code") || read.file_id.empty();
  }
  return read;
}

std::string username_in_receipt(std::string_view start) {
  static const Regex kFirstLine(R"(^.*\((?<username>[^()\n]+)\)\h*\r?\n)");
  return kFirstLine.search(start).value_or(Regex::Groups{})["username"];
}

std::optional<Student> student_of(const Path& path) {
  for (const Site site : {Site::moodle, Site::canvas}) {
    for (const Path& part : path) {
      if (const std::optional<SiteName> read = read_site_name(site, part)) return read->student;
    }
  }
  return std::nullopt;
}

}  // namespace puyo
