#include "judge/submissions/layouts.h"

#include <fmt/format.h>
#include <unistd.h>

#include <algorithm>
#include <set>
#include <span>
#include <utility>

#include "base/text/ascii.h"
#include "base/text/errors.h"
#include "base/text/utf8.h"
#include "base/text/wording.h"
#include "judge/submissions/downloads.h"
#include "judge/submissions/regex.h"
#include "judge/submissions/submission.h"

namespace puyo {
namespace {

constexpr const char* kMoodleGroups = "moodle-groups";

std::optional<Site> site_named(const std::string& layout) {
  if (layout == kMoodleGroups) return Site::moodle;
  for (const Site site : kSites) {
    if (layout == lower_case(kSiteNames[static_cast<int>(site)])) return site;
  }
  return std::nullopt;
}

bool is_folder(const ListedFile& entry) { return entry.kind == ListedFile::Kind::folder; }

void add_owner(const ListedFile& entry, const Student& student, const std::string& own_name,
               Owners& owners) {
  owners[whole_path(entry.path)] = {student, own_name, entry.file, is_folder(entry)};
}

// With the `_` after it, if a receipt in this download from Blackboard tells it.
std::optional<std::string> title_by_receipt(const Download& download) {
  constexpr std::size_t kFirstLineBytes = 1024;
  for (const auto& [listed, name, is_work] : download.entries) {
    const bool is_receipt = name.own_name == listed->name() && name.own_name.ends_with(".txt");
    if (!is_receipt || listed->kind != ListedFile::Kind::file ||
        ::access(listed->file.c_str(), R_OK) != 0)
      continue;
    const std::string username = username_in_receipt(read_file(listed->file, kFirstLineBytes));
    const std::string& both = name.student.name;
    if (!username.empty() && both.ends_with('_' + username))
      return both.substr(0, both.size() - username.size());
  }
  return std::nullopt;
}

// Blackboard puts the assignment's title before each username, and either may hold a `_`. Without a
// receipt, all that the names share is taken for the title.
void take_usernames(const Download& download, Owners& owners) {
  std::string title = title_by_receipt(download).value_or(owners.begin()->second.student.name);
  for (const auto& [path, owner] : owners) {
    const std::string& name = owner.student.name;
    title.erase(std::ranges::mismatch(title, name.substr(0, name.size() - 1)).in1, title.end());
  }
  for (auto& [path, owner] : owners)
    owner.student.id = owner.student.name.erase(0, title.rfind('_') + 1);
}

// Moodle names a group's folder as it does a participant's, but with the group's number, or none
// for its default group. An assignment is for groups or for participants, and never both.
bool are_groups(const Owners& owners, const std::vector<Student>& roster) {
  const auto is_group = [&](const auto& entry) {
    const Student& student = entry.second.student;
    return student.id.empty() ||
           (is_on_roster({student.name, ""}, roster) && !is_on_roster(student, roster));
  };
  const auto is_participant = [&](const auto& entry) {
    return !entry.second.student.id.empty() && is_on_roster(entry.second.student, roster);
  };
  return std::ranges::any_of(owners, is_group) && std::ranges::none_of(owners, is_participant);
}

void mark_groups(Owners& owners) {
  std::map<std::string, std::set<std::string>> numbers;
  for (const auto& [path, owner] : owners) numbers[owner.student.name].insert(owner.student.id);
  for (auto& [path, owner] : owners) {
    Student& group = owner.student;
    group.has_namesake = numbers[group.name].size() > 1;
    group = {.name = group.label(), .id = "", .is_group = true};
  }
}

Owners owners_in(const Download& download, const Selection& selection) {
  Owners owners;
  for (const SiteEntry& entry : download.entries)
    add_owner(*entry.listed, entry.name.student, entry.name.own_name, owners);
  if (download.site == Site::blackboard) take_usernames(download, owners);
  if (download.site == Site::moodle &&
      (selection.layout == kMoodleGroups || are_groups(owners, selection.roster)))
    mark_groups(owners);
  return owners;
}

// Zipping a class's folder puts one more around the students'.
const ListedFile* unwrapped(const ListedFile& folder, const std::vector<Language>& languages) {
  const auto is_work = [&](const ListedFile& entry) { return holds_work(entry, languages); };
  if (std::ranges::count_if(folder.entries, is_folder) != 1 ||
      std::ranges::count_if(folder.entries, is_work) > 1)
    return &folder;
  const ListedFile* inner = unwrapped(*std::ranges::find_if(folder.entries, is_folder), languages);
  return inner->entries.size() > 1 ? inner : &folder;
}

std::string without_extension(const Path& name) {
  const Path stem = name.parent_path() / name.stem();
  return extension_of(stem) == ".tar" ? stem.parent_path() / stem.stem() : stem;
}

// `above` goes before each name.
Owners one_folder_each(const ListedFile& top, const Path& above) {
  Owners owners;
  for (const ListedFile& entry : top.entries) {
    const bool is_packed = entry.is_open_archive() || (!is_folder(entry) && is_archive(entry.path));
    const bool is_plain_file = entry.kind == ListedFile::Kind::file && !is_packed;
    const std::string name = above / (is_packed ? without_extension(entry.name()) : entry.name());
    if (!is_plain_file) add_owner(entry, {valid_utf8(name), ""}, entry.name(), owners);
  }
  return owners;
}

void add_one_file_each(const ListedFile& folder, const Path& above, Owners& owners) {
  std::multiset<std::string> names;
  for (const ListedFile& entry : folder.entries)
    names.insert({entry.name(), without_extension(entry.name())});
  for (const ListedFile& entry : folder.entries) {
    const std::string stem = without_extension(entry.name());
    const std::string name = above / (names.count(stem) == 1 ? stem : entry.name());
    if (is_folder(entry) && !entry.is_open_archive()) {
      add_one_file_each(entry, above / entry.name(), owners);
    } else if (entry.kind != ListedFile::Kind::tool_files) {
      add_owner(entry, {valid_utf8(name), ""}, entry.name(), owners);
    }
  }
}

bool add_if_matching(const ListedFile& entry, const Path& path, const Regex& pattern,
                     Owners& owners) {
  for (const Path& text : {Path(entry.name()), path, is_folder(entry) ? path / "" : path}) {
    Regex::Groups groups = pattern.search(text.native()).value_or(Regex::Groups{});
    const Student student{groups["name"].empty() ? groups["id"] : groups["name"], groups["id"]};
    if (student.name.empty()) continue;
    add_owner(entry, student, groups["file"].empty() ? entry.name() : groups["file"], owners);
    return true;
  }
  return false;
}

// An entry that matches takes all that is in it. One beside it that does not match is some
// student's too, so the names inside that have no say.
void add_matching(const ListedFile& folder, const Path& path, const Regex& pattern,
                  Owners& owners) {
  bool has_match = false;
  for (const ListedFile& entry : folder.entries)
    has_match = add_if_matching(entry, path / entry.name(), pattern, owners) || has_match;
  for (const ListedFile& entry : has_match ? std::span<const ListedFile>() : folder.entries)
    add_matching(entry, path / entry.name(), pattern, owners);
}

// Gives an ID to each who has none, if just one person on the roster has that name or ID, and
// nobody else here claims it. Says how many got one.
std::size_t look_up_ids(Owners& owners, const std::vector<Student>& roster) {
  std::map<std::string, std::set<const Student*>> known;
  for (const Student& one : roster) {
    if (one.is_group) continue;
    for (const std::string& name : {one.name, one.id}) known[bare_name(name)].insert(&one);
    for (const std::string& id : one.other_ids) known[bare_name(id)].insert(&one);
  }
  std::map<const Student*, std::map<std::string, std::vector<Student*>>> claims;
  for (auto& [path, owner] : owners) {
    const std::string name = bare_name(Path(owner.student.name).filename());
    if (owner.student.id.empty() && !name.empty() && known[name].size() == 1)
      claims[*known[name].begin()][owner.student.name].push_back(&owner.student);
  }
  std::erase_if(claims, [](const auto& claim) { return claim.second.size() > 1; });
  for (const auto& [person, names] : claims) {
    for (Student* student : names.begin()->second) *student = *person;
  }
  return claims.size();
}

class LayoutChoice {
 public:
  LayoutChoice(const Selection& selection, const std::vector<Language>& languages, Layouts& layouts,
               std::vector<Note>& notes)
      : selection_(selection),
        search_{languages, selection.roster, site_named(selection.layout)},
        owners_(layouts.owners),
        looked_around_(layouts.looked_around),
        notes_(notes) {}

  bool choose(const ListedFile& named) {
    if (!selection_.layout.empty() && !search_.given) return take_as(selection_.layout, named);
    if (take_download_around(named)) return true;
    const std::vector<Download> downloads = search_.in(named);
    for (const Download& download : downloads) take(download);
    if (!downloads.empty() || search_.given) return !downloads.empty();
    if (!selection_.roster.empty() && (take_as("folders", named) || take_as("files", named)))
      return true;
    if (search_.doubted) {
      const std::string site = kSiteNames[static_cast<int>(*search_.doubted)];
      add_note(
          fmt::format("some names look like {}'s, but it is not certain that they are, so no "
                      "file was taken as a student's; to say how they are named, use "
                      "--students {} or a pattern",
                      site, lower_case(site)));
    }
    return false;
  }

 private:
  void add_note(const std::string& text) {
    if (std::ranges::count(notes_, text, &Note::text) == 0) notes_.push_back({"layout", text});
  }

  void take(const Download& download) {
    const Owners found = owners_in(download, selection_);
    take(found, download.folder,
         fmt::format("a download from {}", kSiteNames[static_cast<int>(download.site)]));
    if (download.site == Site::moodle && !found.begin()->second.student.is_group &&
        selection_.is_for_marks && selection_.layout.empty() && selection_.roster.empty())
      add_note(
          "Moodle names a group as it does a student; if this assignment is for groups, give "
          "--gradebook or --students moodle-groups");
  }

  void take(const Owners& found, const Path& folder, const std::string& layout) {
    std::set<Student> students;
    for (const auto& [path, owner] : found) students.insert(owner.student);
    const std::string shown = shown_path(whole_path(folder));
    add_note(fmt::format(
        "took {} as {}: {}", whole_path(folder) == whole_path(".") ? "this folder" : shown, layout,
        counted(students.size(), students.begin()->is_group ? "group" : "student")));
    owners_.insert(found.begin(), found.end());
  }

  // The user may name one student's folder or file, as for a regrade.
  bool take_download_around(const ListedFile& named) {
    Path so_far;
    for (const Path& part : whole_path(named.path)) {
      const Path above = std::exchange(so_far, so_far / part);
      if (owners_.contains(so_far)) return true;
      if (std::ranges::none_of(kSites,
                               [&](Site site) { return read_site_name(site, part).has_value(); }))
        continue;
      if (!looked_around_.insert(above).second) continue;
      ListedFile folder{ListedFile::Kind::folder, above, above};
      try {
        folder.entries = entries_of(folder);
      } catch (const InputError&) {
        continue;  // a folder may let us through, and not be listed
      }
      // Given that it is Canvas's, a course's folder would still pass for a student's.
      if (search_.given == Site::canvas && !search_.in(named).empty() &&
          !DownloadSearch{search_.languages, search_.roster, std::nullopt}.around(folder))
        continue;
      const std::optional<Download> download = search_.around(folder);
      if (download) take(*download);
      if (owners_.contains(so_far)) return true;
    }
    return false;
  }

  // Unless the user has chosen this layout, most of its names must be on the roster.
  bool take_as(const std::string& layout, const ListedFile& named) {
    const ListedFile& top = *unwrapped(named, search_.languages);
    // Two of the user's paths may each hold a Kim.
    const Path above = selection_.paths.size() > 1 ? shown_path(named.path) : "";
    Owners found;
    if (layout == "folders") {
      found = one_folder_each(top, above);
    } else if (layout == "files") {
      if (!is_folder(named)) add_owner(named, {shown_path(named.path), ""}, named.name(), found);
      add_one_file_each(top, above, found);
    } else {
      const Regex pattern(layout);
      add_matching(top, "", pattern, found);
      if (found.empty() && !add_if_matching(named, named.name(), pattern, found))
        add_matching(named, named.name(), pattern, found);
      for (auto& [path, owner] : found) {
        Student& student = owner.student;
        if (student.id.empty() && is_folder(named)) student.name = above / student.name;
      }
    }
    const std::size_t known = look_up_ids(found, selection_.roster);
    if (found.empty() || (selection_.layout.empty() && 2 * known <= found.size())) return false;
    if (!is_folder(named)) {
      owners_.merge(found);  // a note for each of a class's files would say nothing
    } else {
      take(found, top.path,
           layout == "folders" ? "a folder for each student"
           : layout == "files" ? "a file for each student"
                               : "named by your pattern");
    }
    return true;
  }

  const Selection& selection_;
  DownloadSearch search_;
  Owners& owners_;
  std::set<Path>& looked_around_;
  std::vector<Note>& notes_;
};

}  // namespace

bool choose_layout(const ListedFile& named, const Selection& selection,
                   const std::vector<Language>& languages, Layouts& layouts,
                   std::vector<Note>& notes) {
  return LayoutChoice(selection, languages, layouts, notes).choose(named);
}

void require_known_layout(const std::string& layout) {
  if (site_named(layout) || layout == "folders" || layout == "files") return;
  std::string cause = "has no such group";
  try {
    const Regex pattern(layout);
    if (pattern.has_group("name") || pattern.has_group("id")) return;
  } catch (const InputError& error) {
    cause = std::string("has a mistake: ") + error.what();
  }
  throw InputError(
      "--students takes moodle, moodle-groups, canvas, blackboard, folders, files, or a regular "
      "expression with the group (?<name>...), (?<id>...) or both; '" +
      printable(layout) + "' " + cause);
}

}  // namespace puyo
