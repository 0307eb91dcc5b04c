#include "judge/submissions/downloads.h"

#include <algorithm>
#include <map>
#include <set>

#include "base/text/ascii.h"
#include "base/text/utf8.h"

namespace puyo {
namespace {

std::set<Student> students_in(const Download& download) {
  std::set<Student> students;
  for (const SiteEntry& entry : download.entries) students.insert(entry.name.student);
  return students;
}

bool is_plain_folder(const SiteEntry& entry) {
  return entry.listed->kind == ListedFile::Kind::folder && !entry.listed->is_open_archive();
}

// Canvas gives a user one name, and a file one user. Folders that share the file's number are
// courses that share a year.
bool has_canvas_ids(const Download& download) {
  std::map<std::string, std::string> names;
  std::map<std::string, std::string> users;
  return std::ranges::all_of(download.entries, [&](const SiteEntry& entry) {
    const Student& student = entry.name.student;
    return names.emplace(student.id, student.name).first->second == student.name &&
           (!is_plain_folder(entry) ||
            users.emplace(entry.name.file_id, student.id).first->second == student.id);
  });
}

// Read as Canvas's, lab_3_12181234_kim.py and lab_3_12185678_lee.py are two files of the student
// "lab". Names that a class chooses have few such starts, and a real download has many.
bool has_many_students(const Download& download) {
  constexpr std::size_t kFewest = 3;
  constexpr std::size_t kFewestWithShortIds = 5;  // which may be the numbers of assignments
  constexpr std::size_t kLongestShortId = 2;
  std::set<std::string> names;
  std::map<std::string, std::size_t> works;
  std::size_t most = 0;
  bool has_short_id = false;
  for (const SiteEntry& entry : download.entries) {
    const Student& student = entry.name.student;
    names.insert(student.name);
    has_short_id = has_short_id || student.id.size() <= kLongestShortId;
    most = std::max(most, works[student.id] += entry.is_work ? 1 : 0);
  }
  const bool groups_files = works.size() < download.entries.size() ||
                            std::ranges::any_of(download.entries, is_plain_folder);
  if (!groups_files) return names.size() > 1;
  return names.size() >= (has_short_id ? kFewestWithShortIds : kFewest) &&
         (most <= 1 || 2 * most <= download.entries.size());
}

bool is_certain(const Download& download, const std::vector<Student>& roster) {
  const std::vector<SiteEntry>& entries = download.entries;
  const std::set<Student> students = students_in(download);
  const auto is_known = [&](const Student& one) { return is_on_roster(one, roster); };
  if (2 * std::ranges::count_if(students, is_known) > std::ssize(students)) return true;
  if (download.site == Site::canvas) {
    const auto is_unmistakable = [](const SiteEntry& one) { return one.name.is_unmistakable; };
    return has_canvas_ids(download) &&
           (std::ranges::all_of(entries, is_unmistakable) || has_many_students(download));
  }
  // One student on Canvas may have given a file a name like this site's.
  const auto on_canvas = read_site_name(Site::canvas, entries[0].listed->name());
  return students.size() > 1 || !on_canvas || !read_site_name(download.site, on_canvas->own_name);
}

}  // namespace

bool holds_work(const ListedFile& entry, const std::vector<Language>& languages) {
  if (entry.kind == ListedFile::Kind::folder)
    return std::ranges::any_of(entry.entries,
                               [&](const auto& one) { return holds_work(one, languages); });
  const std::string extension = extension_of(entry.path);
  return language_of(extension, languages) != nullptr || extension == ".ipynb" ||
         is_archive(entry.path);
}

// Of the sites that could have named the most entries, the first that is certain. It must account
// for at least half of `work` entries.
std::optional<Download> DownloadSearch::choose(const ListedFile& folder, std::size_t work) {
  std::vector<Download> readings;
  std::size_t most = 1;
  for (const Site site : kSites) {
    if (given && site != given) continue;
    Download& reading = readings.emplace_back(Download{folder.path, site, {}});
    for (const ListedFile& entry : folder.entries) {
      if (const std::optional<SiteName> name = read_site_name(site, entry.name()))
        reading.entries.push_back({&entry, *name, holds_work(entry, languages)});
    }
    most = std::max(most, reading.entries.size());
  }
  for (const Download& reading : readings) {
    const std::vector<SiteEntry>& entries = reading.entries;
    if (entries.size() < most) continue;
    // A photo's name can look like one of Canvas's, and so can a course's folder.
    const std::size_t telling = std::ranges::count_if(
        entries, [](const SiteEntry& one) { return one.is_work || one.name.is_unmistakable; });
    const bool may_be_course = reading.site == Site::canvas && students_in(reading).size() == 1 &&
                               std::ranges::all_of(entries, is_plain_folder);
    if (given ? !may_be_course || in(*entries[0].listed).empty()
              : 2 * telling >= work && is_certain(reading, roster))
      return reading;
    if (telling > 1 && !may_be_course) doubted = reading.site;
  }
  return std::nullopt;
}

std::vector<Download> DownloadSearch::in(const ListedFile& folder) {
  const std::size_t work = std::ranges::count_if(
      folder.entries, [&](const auto& one) { return holds_work(one, languages); });
  if (const std::optional<Download> here = choose(folder, work)) return {*here};

  std::vector<Download> below;
  std::set<Student> students;
  std::size_t with_downloads = 0;
  for (const ListedFile& entry : folder.entries) {
    const std::vector<Download> found = entry.entries.empty() ? std::vector<Download>{} : in(entry);
    with_downloads += found.empty() ? 0 : 1;
    for (const Download& download : found) {
      below.push_back(download);
      // Or these are two people's folders, whose files are named alike.
      for (const Student& student : students_in(download)) {
        if (students.insert(student).second || given) continue;
        doubted = download.site;
        return {};
      }
    }
  }
  if (given || below.empty() || 2 * with_downloads >= work) return below;
  doubted = below[0].site;
  return {};
}

std::string bare_name(const std::string& name) {
  std::string bare = lower_case(composed(name));
  std::erase_if(bare, [](char c) { return is_ascii(c) && !is_letter(c) && !is_digit(c); });
  return bare;
}

bool is_on_roster(const Student& student, const std::vector<Student>& roster) {
  return std::ranges::any_of(roster, [&](const Student& known) {
    return known.id == student.id && bare_name(known.name) == bare_name(student.name);
  });
}

}  // namespace puyo
