#include "judge/submissions/programs.h"

#include <unistd.h>

#include <algorithm>
#include <map>
#include <set>

#include "base/text/errors.h"
#include "base/text/utf8.h"
#include "judge/submissions/pasted.h"
#include "judge/submissions/projects.h"

namespace puyo {
namespace {

namespace fs = std::filesystem;

// In a folder, only what is marked executable: a text file may begin with #! too.
bool is_executable(const Path& file, bool named) {
  if (extension_of(file) == ".o" || extension_of(file) == ".so") return false;
  std::error_code ignored;
  if (!named && (::access(file.c_str(), R_OK) != 0 || (fs::status(file, ignored).permissions() &
                                                       fs::perms::owner_exec) == fs::perms::none))
    return false;
  const std::string start = read_file(file, 4);
  return start == "\177ELF" || start.starts_with("#!");
}

// A link could pass off a classmate's work, or hand one of the user's own files to a compiler,
// which would quote it. So it counts only inside one student's folder, or if the user names it.
bool is_foreign_link(const OwnedFile& file) {
  std::error_code ignored;
  const bool is_link =
      file.listed.kind == ListedFile::Kind::link ||
      (file.student && file.is_named() && fs::is_symlink(file.listed.file, ignored));
  const Path target = is_link ? fs::canonical(file.listed.file, ignored) : Path();
  const bool stays_home = file.student && fs::is_regular_file(target, ignored) &&
                          !fs::is_symlink(file.home.folder, ignored) &&
                          lies_under(target, fs::canonical(file.home.folder, ignored));
  return is_link && !stays_home;
}

// Where nobody is known to own it: its folder, or the one around its src.
Home home_around(const Path& name) {
  const Path folder = name.parent_path();
  return {folder.filename() == "src" ? folder.parent_path() : folder};
}

class ProgramSearch {
 public:
  ProgramSearch(Builder& builder, const std::vector<OwnedFile>& files, const Selection& selection)
      : builder_(builder), files_(files), selection_(selection), projects_(builder) {
    for (const OwnedFile& file : files) {
      if (file.listed.kind != ListedFile::Kind::file) continue;
      if (file.is_named()) named_.insert(shown_path(file.listed.path));
      if (file.is_in_build_folder && language_for(file) != nullptr)
        in_build_folder_.emplace(file.student, shown_path(file.listed.path));
      if (!file.student) unowned_[file.home.folder].push_back(file.name);
      if (file.student && language_for(file) != nullptr && !file.is_in_build_folder &&
          selection.takes(file.listed.path, file.named))
        with_sources_.insert(*file.student);
    }
  }

  FoundPrograms find() {
    for (const OwnedFile& file : files_) {
      const std::string path = shown_path(file.listed.path);
      const bool is_wanted = selection_.takes(file.listed.path, file.named) &&
                             (file.is_named() || !named_.contains(path)) &&
                             seen_.insert(path).second;
      if (is_wanted && !is_part_of_whole(file)) add(file);
    }
    projects_.complete(sources_);
    const std::set<std::string> companions = drop_companions(sources_);
    std::erase_if(found_.unknown_files,
                  [&](const auto& path) { return companions.contains(path); });
    // Of a student with nothing else, the first reason why is kept.
    const auto is_reason = [](const Submission& one) {
      return one.obstacle && one.obstacle->is("nothing-to-grade");
    };
    std::set<std::optional<Student>> with_row{std::nullopt};
    for (const SourceFile& one : sources_) {
      if (!is_reason(one.submission)) with_row.insert(one.submission.student);
    }
    for (SourceFile& one : sources_) {
      mention_build_folder(one.submission);
      if (!is_reason(one.submission) || with_row.insert(one.submission.student).second)
        found_.submissions.push_back(std::move(one.submission));
    }
    return found_;
  }

 private:
  const Language* language_for(const OwnedFile& file) const {
    const std::vector<Language>& languages = builder_.settings().languages;
    const Language* row = language_of(extension_of(file.listed.path), languages);
    const bool is_named_code =
        file.is_named() && !may_hold_code(file.listed.path) && !is_archive(file.listed.path);
    if (!selection_.language || (row == nullptr && !is_named_code)) return row;
    return &*std::ranges::find(languages, *selection_.language, &Language::name);
  }

  // Only its folder's name speaks against such a source, so a teacher may want to look.
  void mention_build_folder(Submission& one) const {
    const auto other = in_build_folder_.find(one.student);
    if (one.student && other != in_build_folder_.end() && with_sources_.contains(*one.student))
      one.remark = {"tool-folders",
                    phrase("tool-folder-source", {{"file", valid_utf8(other->second)}})};
  }

  bool is_no_code(const OwnedFile& file) const {
    const Path& path = file.listed.path;
    return language_for(file) == nullptr && !is_header(path) && !is_archive(path) &&
           !may_hold_code(path) && path.has_extension();
  }

  static Submission submission_for(const OwnedFile& file) {
    Submission one{file.listed.file, shown_path(file.listed.path), file.student, ""};
    one.name = file.name.filename();
    one.unpacked = file.listed.unpacked;
    return one;
  }

  // For fuzz and check, a folder with one solution is that solution.
  bool is_part_of_whole(const OwnedFile& file) {
    if (!selection_.takes_folders_whole || file.student || file.is_named() || file.listed.depth > 0)
      return false;
    const auto [known, is_new] = taken_whole_.try_emplace(file.home.folder);
    if (!is_new) return known->second;
    const auto whole = projects_.take_whole(file.home.folder, unowned_[file.home.folder]);
    if (whole) sources_.push_back({*whole});
    return known->second = whole.has_value();
  }

  void add(const OwnedFile& file) {
    const ListedFile& listed = file.listed;
    const bool has_sources = file.student && with_sources_.contains(*file.student);
    if (listed.path == "-" && file.is_named()) {
      add_standard_input();
    } else if (is_foreign_link(file)) {
      pass_over(file, found_.links, {"nothing-to-grade", say("a-link")});
    } else if (listed.kind == ListedFile::Kind::folder) {
      add_obstacle(file, {"nothing-to-grade", listed.is_open_archive() ? say("no-source-in-archive")
                                                                       : say("empty-folder")});
    } else if (listed.kind == ListedFile::Kind::tool_files ||
               (has_sources && file.is_in_build_folder)) {
      pass_over(file, found_.tool_files, {"nothing-to-grade", say("a-tools-file")});
    } else if (listed.kind == ListedFile::Kind::unreadable && !(has_sources && is_no_code(file))) {
      add_obstacle(file, {"unreadable", say("unreadable"), "The cause: " + listed.problem});
    } else if (file.is_named() && add_users_of(file)) {
      return;
    } else if (const Language* language = language_for(file)) {
      sources_.push_back(source_for(file, *language));
    } else if (!is_archive(listed.path) && is_executable(listed.file, file.is_named())) {
      // What was built from a source may be older than it.
      if (has_sources && !file.is_named())
        return pass_over(file, found_.tool_files, {"nothing-to-grade", say("a-tools-file")});
      sources_.emplace_back(SourceFile{submission_for(file)}).submission.language = kExecutable;
    } else if (!add_document(file, has_sources)) {
      add_other(file);
    }
  }

  void add_standard_input() {
    if (!selection_.language) throw InputError("a source on standard input needs --language");
    sources_.push_back({{"-", "-", std::nullopt, *selection_.language, std::nullopt,
                         read_standard_input(kLargestSource + 1), true}});
  }

  SourceFile source_for(const OwnedFile& file, const Language& language) {
    SourceFile source{submission_for(file), file.name, file.home};
    source.submission.language = language.name;
    if (file.student) return source;
    source.home = home_around(file.name);
    if (language.family->name == "python") {
      // One file that is named by itself is the user's own, and so is what it imports.
      source.home.is_one_persons = file.is_named() && selection_.paths.size() == 1;
    } else if (!file.home.folder.empty() &&
               projects_.language_with_projects(language.name) != nullptr) {
      const auto [known, is_new] = has_one_program_.try_emplace(file.home.folder);
      if (is_new) known->second = projects_.has_one_program(unowned_[file.home.folder]);
      // A named src has its headers beside it, among files that have not been counted.
      if (known->second && !lies_under(file.home.folder, source.home.folder))
        source.home = {.folder = file.home.folder, .has_one_program = true};
    }
    return source;
  }

  // The solutions in a folder and its src, with what they need.
  const std::vector<SourceFile>& projects_in(const Path& folder, const OwnedFile& needed,
                                             const Family* family) {
    const auto [known, is_new] = projects_in_.try_emplace({folder, needed.home.folder, family});
    if (!is_new) return known->second;
    const Home home = needed.student ? needed.home : Home{folder};
    for (const Path& inner : {folder, folder / "src"}) {
      for (const auto& [name, file] : projects_.neighbours().files_in(inner, home)) {
        const Path path = shown_path(file);
        const OwnedFile user{{ListedFile::Kind::file, path, file},
                             needed.student,
                             "",
                             needed.student ? home : Home{},
                             name};
        const Language* language = language_for(user);
        if (language != nullptr && language->family == family && selection_.takes(path, path) &&
            !fs::is_symlink(file))
          known->second.push_back(source_for(user, *language));
      }
    }
    projects_.complete(known->second);
    drop_companions(known->second);
    return known->second;
  }

  // A header or a module that is named stands for the solutions that need it. They are looked for
  // in its folder and the one above, and on up to the working folder if it lies in that.
  bool add_users_of(const OwnedFile& needed) {
    const std::vector<Language>& languages = builder_.settings().languages;
    const Path whole = whole_path(needed.listed.file);
    const Language* row = language_of(is_header(whole) ? ".c" : extension_of(whole), languages);
    if (selection_.language || row == nullptr ||
        projects_.language_with_projects(row->name) == nullptr ||
        (row->family->name != "python" && projects_.neighbours().is_program(whole, *row)))
      return false;
    const Path above = needed.name.parent_path().parent_path();
    const Path here = fs::current_path();
    const Path top = needed.student ? needed.home.folder : lies_under(above, here) ? here : above;
    bool has_user = false;
    for (Path folder = needed.name; folder != top && folder.has_relative_path();) {
      folder = folder.parent_path();
      for (const SourceFile& user : projects_in(folder, needed, row->family)) {
        const Submission& one = user.submission;
        // It is a solution itself, though a student's other files may use it too.
        if (whole_path(one.file) == whole && user.is_program) return false;
        if (std::ranges::count(one.companions, whole, &Companion::file) == 0) continue;
        has_user = true;
        if (seen_.insert(one.path).second) sources_.push_back({one});
      }
    }
    return has_user;
  }

  // What a student has handed in is looked into, as if it were named.
  bool add_document(const OwnedFile& file, bool has_sources) {
    const bool is_plain = builder_.settings().conditions.lenient &&
                          may_be_plain_code(file.listed.path) && (file.is_named() || !has_sources);
    if (!(file.is_named() || file.student) || !(is_plain || may_hold_code(file.listed.path)))
      return false;
    std::vector<Submission> programs;
    try {
      programs = programs_in(builder_, submission_for(file),
                             file.is_named() ? selection_.language : std::nullopt);
    } catch (const InputError&) {
      if (file.is_named()) throw;
      add_obstacle(file, {"unreadable", say("damaged-document")});
      return true;
    }
    for (Submission& one : programs) {
      if (is_plain) one.remark = {"text-file", say("text-file")};
      sources_.push_back({std::move(one)});
    }
    return !programs.empty();
  }

  void add_other(const OwnedFile& file) {
    const Path& path = file.listed.path;
    const bool may_be_code = may_be_plain_code(path) && !builder_.settings().conditions.lenient;
    if (file.is_named() && !file.student && !selection_.is_of_changes &&
        selection_.include.empty()) {
      const char* why =
          is_archive(path)
              ? "only .zip, .tar and .tar.gz are opened; unpack it, and give the folder"
          : may_hold_code(path) ? "no fenced block of code in it is a whole program"
          : may_be_code ? "neither an executable nor in a known language; if it is plain code, use "
                          "--lenient or --language"
                        : "neither an executable nor in a known language; see 'puyocheck doctor', "
                          "or use --language";
      throw InputError(printable(path.native()) + ": " + why);
    }
    if (!is_archive(path))
      return pass_over(file, found_.unknown_files,
                       may_be_code ? Note{"nothing-to-grade", say("not-named-as-source"),
                                          "If it is plain code, --lenient grades it."}
                                   : Note{"nothing-to-grade", say("not-a-source")});
    found_.archives.push_back(shown_path(path));
    if (file.student)
      add_obstacle(file, {"unreadable", say("unopened-archive"),
                          "Or unpack it in its folder, and grade again."});
  }

  void add_obstacle(const OwnedFile& file, const Note& obstacle) {
    sources_.emplace_back(SourceFile{submission_for(file)}).submission.obstacle = obstacle;
  }

  void pass_over(const OwnedFile& file, Words& paths, const Note& why) {
    paths.push_back(shown_path(file.listed.path));
    if (file.student) add_obstacle(file, why);
  }

  Builder& builder_;
  const std::vector<OwnedFile>& files_;
  const Selection& selection_;
  Projects projects_;
  std::set<Student> with_sources_;
  // These three are by the named folder or the archive that the files lie in.
  std::map<Path, std::vector<Path>> unowned_;
  std::map<Path, bool> has_one_program_;
  std::map<Path, bool> taken_whole_;
  std::map<std::tuple<Path, Path, const Family*>, std::vector<SourceFile>> projects_in_;
  std::map<std::optional<Student>, std::string> in_build_folder_;  // one source of each
  std::set<std::string> named_, seen_;
  std::vector<SourceFile> sources_;
  FoundPrograms found_;
};

}  // namespace

FoundPrograms find_programs(Builder& builder, const std::vector<OwnedFile>& files,
                            const Selection& selection) {
  return ProgramSearch(builder, files, selection).find();
}

}  // namespace puyo
