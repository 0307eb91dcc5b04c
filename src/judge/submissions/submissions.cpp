#include "judge/submissions/submissions.h"

#include <fmt/format.h>
#include <fnmatch.h>

#include <algorithm>
#include <map>
#include <set>

#include "base/text/ascii.h"
#include "base/text/errors.h"
#include "base/text/utf8.h"
#include "base/text/wording.h"
#include "judge/submissions/archives.h"
#include "judge/submissions/pasted.h"
#include "judge/submissions/place.h"
#include "judge/submissions/projects.h"
#include "judge/submissions/roster.h"
#include "judge/submissions/students.h"

namespace puyo {
namespace {

namespace fs = std::filesystem;

// A pattern may match any run of the path's parts; one without a slash, only below the folder.
bool matches_any(const Words& patterns, const Path& file, const Path& folder) {
  return std::any_of(patterns.begin(), patterns.end(), [&](const std::string& pattern) {
    const std::string bare = Path(without_trailing(pattern, "/")).lexically_normal();
    const std::string path =
        (contains(bare, '/') || folder.empty() ? file : file.lexically_relative(folder))
            .lexically_normal();
    return ::fnmatch(bare.c_str(), path.c_str(), FNM_LEADING_DIR) == 0 ||
           ::fnmatch(("*/" + bare).c_str(), path.c_str(), FNM_LEADING_DIR) == 0;
  });
}

// In a folder, only what is marked executable: a text file may begin with #! too.
bool is_executable(const Path& file, bool named) {
  if (extension_of(file) == ".o" || extension_of(file) == ".so") return false;
  std::error_code ignored;
  if (!named &&
      (fs::status(file, ignored).permissions() & fs::perms::owner_exec) == fs::perms::none)
    return false;
  const std::string start = read_file(file, 4);
  return start == "\177ELF" || start.starts_with("#!");
}

class Finder {
 public:
  Finder(const Selection& selection, const std::vector<Language>& languages)
      : selection_(selection), languages_(languages), projects_(languages) {}

  void add_path(const std::string& path) {
    if (path == "-") return add_standard_input();
    const Place place = Place::of(path);
    std::error_code error;
    const fs::file_status status = fs::status(path, error);
    const bool is_gone = status.type() == fs::file_type::not_found;
    if (is_gone && (selection_.is_of_changes || !is_selected(place))) {
      passed_over_["missing-files"].push_back(shown_path(path));
    } else if (error) {
      throw InputError(printable(path) + ": " + error.message());
    } else if (fs::is_directory(status)) {
      add_named_folder(place);
    } else if (!fs::is_regular_file(status)) {
      throw InputError(printable(path) + ": a submission must be a regular file");
    } else if (can_unpack(path)) {
      add_named_archive(place);
    } else if (is_selected(place)) {
      add_named_file(place);
    }
  }

  std::vector<Submission> finish(std::vector<Note>& notes) {
    mark_namesakes(found_);
    const std::set<std::string> helpers = drop_helpers(found_, projects_);
    std::erase_if(passed_over_["unknown-files"],
                  [&](const auto& path) { return helpers.contains(path); });
    drop_needless_rows(found_);
    const auto mention = [&](KnownTopic topic, const char* why) {
      const Words& paths = passed_over_[topic.row->id];
      if (paths.empty()) return;
      const Words some(paths.begin(), paths.begin() + std::min<std::size_t>(paths.size(), 5));
      notes.push_back(
          {topic, fmt::format("passed over {} {}: {}{}", counted(paths.size(), "file"), why,
                              joined(some), some.size() < paths.size() ? ", ..." : "")});
    };
    mention("archives", "that must be unpacked first");
    mention("links", "linked from outside the folder, or to nothing");
    mention("unknown-files", "in no known language");
    mention("missing-files", "that cannot be found");
    if (found_.empty() && !selection_.is_of_changes) refuse_for_no_submission(selection_, notes);
    return found_;
  }

 private:
  bool is_selected(const Place& place) const {
    return (selection_.include.empty() ||
            matches_any(selection_.include, place.path, place.named)) &&
           !matches_any(selection_.exclude, place.path, place.named);
  }

  void add_standard_input() {
    if (!selection_.language) throw InputError("a source on standard input needs --language");
    add_code({"-", "-"}, "-", {*selection_.language, read_standard_input(kLargestSource + 1)});
  }

  void add_code(const Place& place, const std::string& path, const PastedCode& code) {
    if (seen_.insert(path).second)
      found_.push_back({place.file, path, place.student, code.language, {}, code.text, true});
  }

  bool add_code_in(const Place& place, const std::optional<std::string>& language) {
    const std::string path = shown_path(place.path);
    const std::vector<PastedCode> all = code_in(place.file, languages_, language);
    for (std::size_t index = 0; index < all.size(); ++index)
      add_code(place, all.size() == 1 ? path : fmt::format("{}#{}", path, index + 1), all[index]);
    return !all.empty();
  }

  void add_named_folder(Place place) {
    auto project =
        selection_.takes_folders_whole ? folder_as_project(place.file, languages_) : std::nullopt;
    if (project) return found_.push_back(*project);
    place.named = place.path;
    add_folder(place);
  }

  void add_named_file(const Place& place) {
    const std::string path = shown_path(place.file);
    if (may_hold_code(place.file)) {
      if (add_code_in(place, selection_.language)) return;
    } else if (!is_archive(place.file) && (add_users_of(place) || add_file(place, true))) {
      return;
    }
    if (selection_.is_of_changes || !selection_.include.empty())
      return passed_over_[is_archive(place.file) ? "archives" : "unknown-files"].push_back(path);
    throw InputError(
        printable(place.file.native()) +
        (is_archive(place.file)
             ? ": only .zip, .tar and .tar.gz are opened; unpack it, and give the folder"
         : may_hold_code(place.file) ? ": no fenced block of code in it is a whole program"
                                     : ": neither an executable nor in a known language; see "
                                       "'puyocheck doctor', or use --language"));
  }

  // A header or a module that is named stands for the solutions that need it, here or just above.
  bool add_users_of(const Place& helper) {
    const Language* row = language_of(extension_of(helper.file), languages_);
    if (selection_.language || (row != nullptr && projects_.is_program(helper.file, row->name)))
      return false;
    const Path whole = fs::absolute(helper.file).lexically_normal();
    bool has_user = false;
    for (const Path& folder : {whole.parent_path(), whole.parent_path().parent_path()}) {
      std::error_code ignored;
      for (const Path& file : fs::directory_iterator(folder, ignored)) {
        const Language* its = language_of(extension_of(file), languages_);
        const Place place = Place::of(shown_path(file));
        if (its == nullptr || !fs::is_regular_file(fs::symlink_status(file)) ||
            !is_selected(place) ||
            (!its->family->imports_as_it_runs && !projects_.is_program(file, its->name)))
          continue;
        const Submission user = submission_at(place, its->name);
        if (std::ranges::count(user.companions, whole, &Companion::file) == 0) continue;
        has_user = true;
        if (seen_.insert(user.path).second) found_.push_back(user);
      }
    }
    return has_user;
  }

  bool holds_one_solution(const std::vector<Path>& files) {
    int programs = 0;
    for (auto file = files.begin(); file != files.end() && programs < 2; ++file) {
      const Language* row = language_of(extension_of(*file), languages_);
      programs += row != nullptr && fs::is_regular_file(fs::symlink_status(*file)) &&
                          projects_.is_program(*file, row->name)
                      ? 1
                      : 0;
    }
    return programs == 1;
  }

  void add_folder(Place folder) {
    const std::vector<Path> files = files_under(folder.file);
    if (holds_one_solution(files)) folder.lone_solutions_folder = folder.file;
    const Path real_folder = fs::canonical(folder.file);
    for (const Path& file : files) {
      const Place place = folder.inner(file);
      const bool is_opened = can_unpack(file) && (place.depth > 0 || place.student);
      if (contains(file.native(), "/__MACOSX/") || (!is_opened && !is_selected(place))) continue;
      // A link could hand one of the user's own files to a compiler, which would quote it.
      std::error_code broken;
      const Path real = fs::canonical(file, broken);
      if (broken || !lies_under(real, real_folder) || fs::is_directory(real)) {
        pass_over(place, "links", "is a link that leads out of the folder");
      } else if (is_opened) {
        add_inner_archive(place);
      } else if (is_archive(file)) {
        pass_over(place, "archives", "is an archive: unpack it in its folder, and grade again");
      } else if (!add_file(place, false)) {
        add_document(place);
      }
    }
    for (const Path& child : std::set<Path>(fs::directory_iterator(folder.file), {})) {
      const Place place = folder.inner(child);
      if (contains(child.filename().native(), kMoodleMark) && place.student && is_selected(place))
        add_row(place, {"nothing-to-grade", "holds no file, or only hidden ones"});
    }
  }

  // What a student has handed in is looked into, as if it were named.
  void add_document(const Place& place) {
    try {
      if (place.student && may_hold_code(place.file) && add_code_in(place, std::nullopt)) return;
    } catch (const InputError&) {
      return add_row(place, {"unreadable", "is a damaged notebook, or too large a document"});
    }
    const bool may_be_code = extension_of(place.file) == ".txt" || !place.file.has_extension();
    pass_over(place, "unknown-files",
              may_be_code ? "is not named as a source file; if it is plain code, grade the "
                            "unpacked file with --language"
                          : "is not a source file");
  }

  // --include is for its members, but one that it does not name need not be sound.
  void add_named_archive(Place place) {
    place.named = place.path;
    try {
      if (!matches_any(selection_.exclude, place.path, {})) add_archive(place);
    } catch (const InputError& error) {
      if (is_selected({place.file, place.path}))
        throw InputError(printable(place.path.native() + ": " + error.what()));
      if (place.student) add_row(place, {"unreadable", error.what()});
      passed_over_["archives"].push_back(shown_path(place.path));
    }
  }

  // Throws InputError, with the cause alone.
  void add_archive(Place place) {
    if (++place.depth > kDeepestArchive)
      throw InputError(fmt::format("lies deeper than the limit of {} archives", kDeepestArchive));
    const Path archive = place.file;
    // A student's first archive has limits of its own, and one that is refused uses up none.
    if (!place.allowance || (place.student && !place.is_students_allowance))
      place.allowance = std::make_shared<Unpacked>();
    place.is_students_allowance = place.student && place.is_surely_theirs;
    place.unpacked = std::make_shared<ScratchFolder>();
    place.file = place.unpacked->path() / "members";
    if (place.student) place.students_folder = place.file;
    Unpacked sum = *place.allowance;
    const std::vector<LeftOut> left_out = unpack(archive, place.file, sum);
    *place.allowance = sum;
    const std::size_t rows_before = found_.size();
    add_folder(place);
    for (const LeftOut& member : left_out) {
      const Place inner = place.inner(place.file / member.name);
      if (!is_selected(inner)) continue;
      member.is_link ? pass_over(inner, "links", member.why)
                     : add_row(inner, {"unreadable", member.why});
    }
    if (place.student && is_selected(place) &&
        (place.is_surely_theirs || found_.size() == rows_before))
      add_row(place, {"nothing-to-grade", "is an archive with no source file"});
  }

  void add_inner_archive(const Place& place) {
    if (matches_any(selection_.exclude, place.path, place.named)) return;
    try {
      add_archive(place);
    } catch (const InputError& error) {
      is_selected(place) ? add_row(place, {"unreadable", error.what()})
                         : passed_over_["archives"].push_back(shown_path(place.path));
    }
  }

  void add_row(const Place& place, const Note& obstacle) {
    if (seen_.insert(shown_path(place.path)).second)
      found_.push_back({place.file, shown_path(place.path), place.student, "", obstacle});
  }

  void pass_over(const Place& place, KnownTopic topic, const std::string& why) {
    passed_over_[topic.row->id].push_back(shown_path(place.path));
    if (place.student) add_row(place, {"nothing-to-grade", why});
  }

  Submission submission_at(const Place& place, const std::string& language) {
    Submission one{place.file, shown_path(place.path), place.student, language};
    one.unpacked = place.unpacked;
    // One file that is named by itself is the user's own, and so is what it imports.
    projects_.complete(one, place.home(),
                       place.student || (place.named.empty() && selection_.paths.size() == 1 &&
                                         extension_of(place.file) == ".py"));
    return one;
  }

  bool add_file(const Place& place, bool named) {
    const Language* row = language_of(extension_of(place.file), languages_);
    const bool is_forced = selection_.language && (named || row != nullptr);
    if (!is_forced && row == nullptr && !is_executable(place.file, named)) return false;
    const std::string language = row == nullptr ? kExecutable : row->name;
    if (seen_.insert(shown_path(place.path)).second)
      found_.push_back(submission_at(place, is_forced ? *selection_.language : language));
    return true;
  }

  const Selection& selection_;
  const std::vector<Language>& languages_;
  ProjectFinder projects_;
  std::vector<Submission> found_;
  std::set<std::string> seen_;
  std::map<std::string_view, Words> passed_over_;  // by the topic of their note
};

}  // namespace

std::vector<Submission> find_submissions(const Selection& selection,
                                         const std::vector<Language>& languages,
                                         std::vector<Note>& notes) {
  Finder finder(selection, languages);
  for (const std::string& path : selection.paths) finder.add_path(path);
  return finder.finish(notes);
}

void refuse_for_no_submission(const Selection& selection, const std::vector<Note>& notes) {
  std::string message = "no submission found in " + printable(joined(selection.paths));
  if (!selection.include.empty() || !selection.exclude.empty())
    message += " with these --include and --exclude patterns";
  for (const Note& note : notes) message += "\n" + printable(note.text);
  throw InputError(message);
}

}  // namespace puyo
