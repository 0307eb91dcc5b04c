#include "judge/submissions/submissions.h"

#include <fmt/format.h>
#include <fnmatch.h>

#include <algorithm>
#include <set>

#include "base/text/ascii.h"
#include "base/text/errors.h"
#include "base/text/utf8.h"
#include "base/text/wording.h"
#include "judge/submissions/students.h"

namespace puyo {
namespace {

namespace fs = std::filesystem;

bool lies_under(const Path& path, const Path& folder) {
  return path.native().starts_with((folder / "").native());
}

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

bool is_archive(const Path& file) {
  return contains(" .zip .tar .gz .tgz .7z .rar ", " " + extension_of(file) + " ");
}

class Finder {
 public:
  Finder(const Selection& selection, const std::vector<Language>& languages)
      : selection_(selection), languages_(languages) {}

  void add_path(const std::string& path) {
    std::error_code error;
    const fs::file_status status = fs::status(path, error);
    if (error) throw InputError(printable(path) + ": " + error.message());
    if (fs::is_directory(status)) {
      add_folder(path);
    } else if (!fs::is_regular_file(status)) {
      throw InputError(printable(path) + ": a submission must be a regular file");
    } else if (!is_selected(path)) {
      return;
    } else if (is_archive(path)) {
      throw InputError(printable(path) + ": this is an archive; unpack it, and give the folder");
    } else if (!add_file(path, true)) {
      throw InputError(printable(path) +
                       ": neither an executable nor in a known language; see 'puyocheck doctor', "
                       "or use --language");
    }
  }

  std::vector<Submission> finish(std::vector<Note>& notes) {
    name_students(found_);
    drop_needless_rows();
    const auto mention = [&](const Words& paths, KnownTopic topic, const char* why) {
      if (paths.empty()) return;
      const Words some(paths.begin(), paths.begin() + std::min<std::size_t>(paths.size(), 5));
      notes.push_back(
          {topic, fmt::format("passed over {} {}: {}{}", counted(paths.size(), "file"), why,
                              joined(some), some.size() < paths.size() ? ", ..." : "")});
    };
    mention(archives_, "archives", "that must be unpacked first");
    mention(links_, "links", "linked from outside the folder, or to nothing");
    mention(unknown_, "unknown-files", "in no known language");
    if (!found_.empty()) return found_;
    std::string message = "no submission found in " + printable(joined(selection_.paths));
    if (!selection_.include.empty() || !selection_.exclude.empty())
      message += " with these --include and --exclude patterns";
    for (const Note& note : notes) message += "\n" + printable(note.text);
    throw InputError(message);
  }

 private:
  std::string shown(const Path& file) const {
    const Path whole = fs::absolute(file).lexically_normal();
    return valid_utf8(
        (lies_under(whole, here_) ? whole.lexically_relative(here_) : whole).native());
  }

  bool is_selected(const Path& file, const Path& folder = {}) const {
    return (selection_.include.empty() || matches_any(selection_.include, file, folder)) &&
           !matches_any(selection_.exclude, file, folder);
  }

  void add_folder(const Path& folder) {
    const Path real_folder = fs::canonical(folder);
    for (const Path& file : files_under(folder)) {
      if (!is_selected(file, folder)) continue;
      // A link could hand one of the user's own files to a compiler, which would quote it.
      std::error_code broken;
      const Path real = fs::canonical(file, broken);
      if (broken || !lies_under(real, real_folder) || fs::is_directory(real)) {
        pass_over(file, links_, "is a link that leads out of the folder");
      } else if (is_archive(file)) {
        pass_over(file, archives_, "is an archive: unpack it in its folder, and grade again");
      } else if (!add_file(file, false)) {
        pass_over(file, unknown_,
                  "is not a source file; if it is plain code, grade it by name with --language");
      }
    }
  }

  void pass_over(const Path& file, Words& list, const char* why) {
    list.push_back(shown(file));
    if (student_of(fs::absolute(file)))
      found_.push_back({file, shown(file), std::nullopt, "", Note{"nothing-to-grade", why}});
  }

  // A student with no file to grade keeps one row, so that nobody is missing from the class.
  void drop_needless_rows() {
    std::set<std::optional<std::string>> students;
    for (const Submission& one : found_) {
      if (!one.language.empty()) students.insert(one.student);
    }
    // A photo's name can look like one from Canvas, which is believed only among others.
    const bool is_class = students.size() > students.count(std::nullopt);
    std::erase_if(found_, [&](const Submission& one) {
      const bool is_student = is_class || contains(fs::absolute(one.file).native(), kMoodleMark);
      return one.language.empty() && !(is_student && students.insert(one.student).second);
    });
  }

  bool add_file(const Path& file, bool named) {
    const Language* row = language_of(extension_of(file), languages_);
    const bool is_forced = selection_.language && (named || row != nullptr);
    if (!is_forced && row == nullptr && !is_executable(file, named)) return false;
    const std::string language = row == nullptr ? kExecutable : row->name;
    if (seen_.insert(shown(file)).second) {
      found_.push_back(
          {file, shown(file), std::nullopt, is_forced ? *selection_.language : language});
    }
    return true;
  }

  const Selection& selection_;
  const std::vector<Language>& languages_;
  Path here_ = fs::current_path();
  std::vector<Submission> found_;
  std::set<std::string> seen_;
  Words archives_, links_, unknown_;
};

}  // namespace

std::vector<Submission> find_submissions(const Selection& selection,
                                         const std::vector<Language>& languages,
                                         std::vector<Note>& notes) {
  Finder finder(selection, languages);
  for (const std::string& path : selection.paths) finder.add_path(path);
  return finder.finish(notes);
}

Submission with_bytes(Submission submission) {
  try {
    if (!submission.obstacle)
      submission.bytes = read_file(submission.file, submission.size_limit() + 1);
  } catch (const InputError& error) {
    submission.obstacle = {"unreadable", error.what()};
  }
  return submission;
}

}  // namespace puyo
