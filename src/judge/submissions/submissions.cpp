#include "judge/submissions/submissions.h"

#include <fmt/format.h>

#include <algorithm>
#include <set>

#include "base/text/errors.h"
#include "base/text/utf8.h"
#include "base/text/wording.h"
#include "judge/submissions/downloads.h"
#include "judge/submissions/owners.h"
#include "judge/submissions/programs.h"

namespace puyo {
namespace {

namespace fs = std::filesystem;

// Nothing if it is gone, and may be.
std::optional<ListedFile> list_named(const std::string& path, const Selection& selection,
                                     Unpacked& so_far) {
  ListedFile named{ListedFile::Kind::file, path, path};
  if (path == "-") return named;
  std::error_code error;
  const fs::file_status status = fs::status(path, error);
  const bool is_wanted = selection.takes(path, path);
  if (status.type() == fs::file_type::not_found && (selection.is_of_changes || !is_wanted))
    return std::nullopt;
  if (error) throw InputError(printable(path) + ": " + error.message());
  if (fs::is_directory(status)) {
    named.kind = ListedFile::Kind::folder;
    list_all(named);
  } else if (!fs::is_regular_file(status)) {
    throw InputError(printable(path) + ": a submission must be a regular file");
  } else if (named.is_closed_archive() && !selection.excludes(path, path)) {
    open_archive(named, so_far);
  }
  // --include is for an archive's members, but an archive that it does not name need not be sound.
  if (named.kind == ListedFile::Kind::unreadable && (is_wanted || fs::is_directory(status)))
    throw InputError(printable(path + ": " + named.problem));
  return named;
}

// A folder with work in it stays, since pages may be written beside the sources.
void drop_run_files(ListedFile& folder, const std::set<Path>& run_files,
                    const std::vector<Language>& languages) {
  for (ListedFile& entry : folder.entries) drop_run_files(entry, run_files, languages);
  std::erase_if(folder.entries, [&](const ListedFile& entry) {
    return run_files.contains(whole_path(entry.file)) &&
           (entry.kind != ListedFile::Kind::folder || !holds_work(entry, languages));
  });
}

// A download may have been packed once more. Says whether there was one archive and nothing else.
bool open_only_archive(ListedFile& folder, Unpacked& so_far) {
  if (folder.entries.size() != 1 || folder.depth == 0) return false;
  ListedFile& only = folder.entries[0];
  if (!only.is_closed_archive()) return open_only_archive(only, so_far);
  open_archive(only, so_far);
  return true;
}

std::vector<OwnedFile> owned_files(const Selection& selection,
                                   const std::vector<Language>& languages, Words& missing,
                                   std::vector<Note>& notes) {
  std::vector<std::pair<ListedFile, Unpacked>> trees;
  std::set<Path> run_files;
  for (const std::string& file : selection.run_files) {
    if (!file.empty()) run_files.insert(whole_path(file));
  }
  Layouts layouts;
  const Owners& owners = layouts.owners;
  for (const std::string& path : selection.paths) {
    Unpacked so_far;
    std::optional<ListedFile> named = list_named(path, selection, so_far);
    if (!named) {
      missing.push_back(shown_path(path));
      continue;
    }
    drop_run_files(*named, run_files, languages);
    while (!choose_layout(*named, selection, languages, layouts, notes) &&
           open_only_archive(*named, so_far)) {
    }
    trees.emplace_back(std::move(*named), so_far);
  }
  if (owners.empty() && !selection.layout.empty() && !selection.is_of_changes)
    throw InputError(printable(fmt::format("no student's work was found in {} by --students '{}'",
                                           joined(selection.paths), selection.layout)));
  if (owners.empty() && selection.is_for_marks &&
      !std::ranges::any_of(notes, [](const Note& note) { return note.is("layout"); }))
    notes.push_back({"layout",
                     "no names tell whose work this is, so each file has a row of its own; to "
                     "say how they do, use --students"});
  const OwnedFiles files(owners, selection);
  std::vector<OwnedFile> all;
  for (auto& [tree, so_far] : trees)
    std::ranges::move(files.at(std::move(tree), so_far), std::back_inserter(all));
  return all;
}

void mention(KnownTopic topic, const Words& paths, const char* noun, const char* why,
             std::vector<Note>& notes) {
  constexpr std::size_t kMostShown = 5;
  if (paths.empty()) return;
  const Words some(paths.begin(), paths.begin() + std::min(paths.size(), kMostShown));
  notes.emplace_back(topic, fmt::format("passed over {} {}: {}{}", counted(paths.size(), noun), why,
                                        joined(some), some.size() < paths.size() ? ", ..." : ""));
}

}  // namespace

std::vector<Submission> find_submissions(Builder& builder, const Selection& selection,
                                         std::vector<Note>& notes) {
  Words missing;
  const FoundPrograms found = find_programs(
      builder, owned_files(selection, builder.settings().languages, missing, notes), selection);
  mention("archives", found.archives, "file", "that must be unpacked first", notes);
  mention("links", found.links, "link", "that may lead to somebody else's work", notes);
  mention("tool-folders", found.tool_files, "path", "of tools or builds", notes);
  mention("unknown-files", found.unknown_files, "file", "in no known language", notes);
  mention("missing-files", missing, "file", "that cannot be found", notes);
  if (found.submissions.empty() && !selection.is_of_changes)
    refuse_for_no_submission(selection, notes);
  return found.submissions;
}

void refuse_for_no_submission(const Selection& selection, const std::vector<Note>& notes) {
  std::string message = "no submission found in " + printable(joined(selection.paths));
  if (!selection.include.empty() || !selection.exclude.empty())
    message += " with these --include and --exclude patterns";
  for (const Note& note : notes) message += "\n" + printable(note.text);
  throw InputError(message);
}

}  // namespace puyo
