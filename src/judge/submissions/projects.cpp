#include "judge/submissions/projects.h"

#include <algorithm>
#include <cstring>

#include "base/text/ascii.h"
#include "base/text/errors.h"
#include "judge/submissions/students.h"
#include "programs/languages/project.h"
#include "programs/languages/source_text.h"

namespace puyo {
namespace {

namespace fs = std::filesystem;

bool is_header(const Path& file) {
  return contains(" .h .hh .hpp .hxx .inc .inl .ipp .tpp ", ' ' + extension_of(file) + ' ');
}

// Canvas saves a second board.h as board-1.h.
std::string without_copy_number(const Path& name) {
  const std::string stem = name.stem();
  const std::string_view bare = without_trailing(stem, "0123456789");
  return bare.size() < stem.size() && bare.ends_with('-')
             ? stem.substr(0, bare.size() - 1) + name.extension().native()
             : name.native();
}

}  // namespace

struct ProjectFinder::Gathering {
  const Submission& entry;
  const Language& language;
  Path home;
  bool is_owner_known;
  std::map<Path, Path> files = {};  // by the whole path that they would have under their own names
};

const ProjectFinder::Listing& ProjectFinder::listing_of(const Path& folder) {
  const auto [known, is_new] = listings_.try_emplace(folder);
  std::error_code error;
  for (fs::directory_iterator entry = is_new ? fs::directory_iterator(folder, error)
                                             : fs::directory_iterator();
       !error && entry != fs::directory_iterator(); entry.increment(error)) {
    const std::string name = own_name(entry->path());
    known->second.emplace(name, entry->path());
    if (name != entry->path().filename() && without_copy_number(name) != name)
      known->second.emplace(without_copy_number(name), entry->path());
  }
  return known->second;
}

const Outline& ProjectFinder::outline_of(const Path& file, const Language& language) {
  const auto [known, is_new] = outlines_.try_emplace(file);
  try {
    if (is_new && language.family->outline != nullptr)
      known->second = language.family->outline(
          source_as_utf8(read_file(file, kLargestSource), language), language);
  } catch (const InputError&) {
    known->second = {};  // grading it says why it cannot be read
  }
  return known->second;
}

bool ProjectFinder::is_program(const Path& file, const std::string& language) {
  const Language& row = *std::ranges::find(languages_, language, &Language::name);
  return row.family->outline == nullptr || outline_of(file, row).is_program;
}

const std::vector<Path>& ProjectFinder::helper_units_in(const Path& folder,
                                                        const Language& language) {
  const auto [known, is_new] = helper_units_.try_emplace(folder);
  if (!is_new) return known->second;
  for (const auto& [name, file] : listing_of(folder)) {
    const Language* row = language_of(extension_of(file), languages_);
    std::error_code ignored;
    if (row != nullptr && row->family == language.family && fs::is_regular_file(file, ignored) &&
        !outline_of(file, language).is_program)
      known->second.push_back(file);
  }
  std::ranges::sort(known->second);
  return known->second;
}

bool ProjectFinder::may_join(const Path& file, const Gathering& project) {
  std::error_code error;
  const Path real = fs::canonical(file, error);
  if (error || !fs::is_regular_file(real) || !lies_under(real, project.home)) return false;
  std::error_code ignored;
  const Path entry = fs::canonical(project.entry.file, ignored);
  return student_of(real.lexically_relative(project.home)) ==
             student_of(entry.lexically_relative(project.home)) &&
         (project.is_owner_known || !outline_of(file, project.language).is_program);
}

// Canvas numbers files as they are handed in.
std::optional<Path> ProjectFinder::newest_named(const Path& name, const Gathering& project) {
  std::error_code error;
  if (!lies_under(fs::weakly_canonical(name.parent_path(), error) / "", project.home))
    return std::nullopt;
  std::optional<Path> newest;
  const auto [first, last] = listing_of(name.parent_path()).equal_range(name.filename());
  for (auto one = first; one != last; ++one) {
    if (may_join(one->second, project) &&
        (!newest || ::strverscmp(one->second.c_str(), newest->c_str()) > 0))
      newest = one->second;
  }
  return newest;
}

void ProjectFinder::add_with_needs(const Path& name, const Path& file, Gathering& project) {
  if (project.files.size() > kMostProjectFiles || !project.files.emplace(name, file).second) return;
  for (const std::string& need : outline_of(file, project.language).needs) {
    for (const Path& user : {name, fs::absolute(project.entry.file)}) {
      const Path wanted = (user.parent_path() / need).lexically_normal();
      if (project.files.contains(wanted)) continue;
      if (const auto found = newest_named(wanted, project)) add_with_needs(wanted, *found, project);
    }
  }
}

bool ProjectFinder::add_linked_unit(Gathering& project) {
  std::set<std::string> missing;
  std::set<Path> folders;
  for (const auto& [name, file] : project.files) {
    const Outline& outline = outline_of(file, project.language);
    missing.insert(outline.declares.begin(), outline.declares.end());
    folders.insert({name.parent_path(), name.parent_path() / "src"});
  }
  for (const auto& [name, file] : project.files) {
    for (const std::string& defined : outline_of(file, project.language).defines)
      missing.erase(defined);
  }
  for (const Path& folder : folders) {
    for (const Path& file : helper_units_in(folder, project.language)) {
      const Path name =
          folder / (own_name(file) == file.filename() ? own_name(file)
                                                      : without_copy_number(own_name(file)));
      const Outline& outline = outline_of(file, project.language);
      const auto is_missing = [&](const std::string& one) { return missing.contains(one); };
      const auto is_shared = [&](const std::string& need) {
        // Unrelated solutions may share a header of helpers, which leaves nothing to be defined.
        const auto header = project.files.find((folder / need).lexically_normal());
        return is_header(need) && header != project.files.end() &&
               (Path(need).stem() == name.stem() || outline.defines.empty());
      };
      if (project.files.contains(name) || project.files.size() > kMostProjectFiles ||
          !(std::ranges::any_of(outline.defines, is_missing) ||
            std::ranges::any_of(outline.needs, is_shared)) ||
          newest_named(name, project) != file)
        continue;
      add_with_needs(name, file, project);
      return true;
    }
  }
  return false;
}

void ProjectFinder::complete(Submission& submission, const Path& home, bool is_owner_known) {
  const auto row = std::ranges::find(languages_, submission.language, &Language::name);
  if (row == languages_.end() || row->family->outline == nullptr || submission.is_read) return;
  Gathering project{submission, *row, fs::canonical(home), is_owner_known};
  const Path file = fs::absolute(submission.file).lexically_normal();
  const Path name = file.parent_path() / own_name(file);
  add_with_needs(name, file, project);
  while (row->family->compiler == Compiler::gcc && outline_of(file, *row).is_program &&
         add_linked_unit(project)) {
  }
  if (project.files.size() == 1) return;

  Path root = name.parent_path();
  for (const auto& [other, real] : project.files) {
    while (!lies_under(other, root)) root = root.parent_path();
  }
  submission.name = name.lexically_relative(root);
  for (const auto& [other, real] : project.files) {
    if (other != name) submission.add_companion(other.lexically_relative(root), real);
  }
}

std::optional<Submission> folder_as_project(const Path& folder,
                                            const std::vector<Language>& languages) {
  ProjectFinder finder(languages);
  std::vector<Path> sources;
  std::vector<std::pair<Path, const Language*>> programs;
  for (const Path& file : files_under(folder)) {
    const Language* row = language_of(extension_of(file), languages);
    std::error_code broken;
    if (!lies_under(fs::canonical(file, broken), fs::canonical(folder))) continue;
    // CMake leaves a program of its own in a build folder.
    if (contains(file.native(), "/CMakeFiles/")) continue;
    if (row != nullptr && finder.is_program(file, row->name)) {
      programs.emplace_back(file, row);
    } else if (is_header(file) || (row != nullptr && row->family->compiler == Compiler::gcc)) {
      sources.push_back(file);
    }
  }
  // A variant's folder may hold its tests and benchmarks, each with a main.
  const auto is_variant = [&](const auto& program) {
    const auto outline = program.second->family->outline;
    return outline != nullptr && outline(read_file(program.first, kLargestSource), *program.second)
                                     .defines.contains("puyo_chains");
  };
  if (std::ranges::any_of(programs, is_variant)) std::erase_if(programs, std::not_fn(is_variant));
  if (programs.size() != 1) return std::nullopt;

  const auto& [entry, row] = programs[0];
  Submission project{entry, shown_path(entry), std::nullopt, row->name};
  if (row->family->compiler != Compiler::gcc) {
    finder.complete(project, folder, /*is_owner_known=*/true);
    return project;
  }
  if (!sources.empty()) project.name = entry.lexically_relative(folder);
  for (const Path& file : sources) {
    project.add_companion(file.lexically_relative(folder), file);
    if (!is_header(file) && extension_of(file) != ".c") project.language = "cpp";
  }
  project.is_whole_folder = true;
  return project;
}

}  // namespace puyo
