#include "judge/submissions/owners.h"

#include <algorithm>
#include <cstring>
#include <utility>

#include "base/text/ascii.h"

namespace puyo {
namespace {

// Canvas saves a second board.h as board-1.h.
Path without_copy_number(const Path& name) {
  const std::string stem = name.stem();
  const std::string_view bare = without_trailing(stem, "0123456789");
  return bare.size() < stem.size() && bare.ends_with('-')
             ? Path(stem.substr(0, bare.size() - 1) + name.extension().native())
             : name;
}

// Sites number files as they are handed in, and a name goes to the newest that has a claim to it.
void name_loose_files(std::vector<NamedFile>& files) {
  std::ranges::sort(files, [](const NamedFile& a, const NamedFile& b) {
    return ::strverscmp(a.file.c_str(), b.file.c_str()) > 0;
  });
  std::set<Path> taken;
  std::vector<NamedFile> second_names;
  for (NamedFile& one : files) {
    const Path plain = without_copy_number(one.name);
    if (!taken.insert(one.name).second) one.name = one.file.filename();
    if (taken.insert(plain).second) second_names.push_back({plain, one.file});
  }
  files.insert(files.end(), second_names.begin(), second_names.end());
}

// Nothing marks these as a tool's, so a student may have put their work in one.
bool has_build_name(const std::string& folder) {
  return contains("/build/out/bin/obj/dist/target/Debug/Release/venv/env/", '/' + folder + '/') ||
         folder.starts_with("cmake-build-");
}

}  // namespace

OwnedFiles::OwnedFiles(const Owners& owners, const Selection& selection)
    : owners_(owners), selection_(selection) {
  for (const auto& [path, owner] : owners) {
    ids_[owner.student.name].insert(owner.student.id);
    auto& files = loose_files_[{path.parent_path(), owner.student}];
    if (!files) files = std::make_shared<std::vector<NamedFile>>();
    std::error_code ignored;
    if (is_regular_file(std::filesystem::symlink_status(owner.file, ignored)))
      files->push_back({Path(owner.own_name).filename(), whole_path(owner.file)});
  }
  for (const auto& [key, files] : loose_files_) name_loose_files(*files);
}

// Once a file has an owner, no name further in can change that.
void OwnedFiles::take_owner(const Path& path, OwnedFile& file) const {
  const auto found = file.student ? owners_.end() : owners_.find(path);
  if (found == owners_.end()) return;
  const Owner& owner = found->second;
  Student& student = file.student.emplace(owner.student);
  student.has_namesake = ids_.at(student.name).size() > 1;
  file.home = {whole_path(owner.file), true};
  const auto& loose = loose_files_.at({path.parent_path(), student});
  const auto own = std::ranges::find(*loose, file.home.folder, &NamedFile::file);
  if (owner.is_folder || own == loose->end()) return;
  file.home = {loose->front().file, true, loose};
  file.name = file.home.folder / own->name;
}

void OwnedFiles::add(ListedFile listed, OwnedFile like, Unpacked& so_far,
                     std::vector<OwnedFile>& all) const {
  const bool had_owner = like.student.has_value();
  like.name = whole_path(listed.file);
  take_owner(whole_path(listed.path), like);
  const bool is_students_top = like.student && (!had_owner || listed.path == like.named);
  // Each student has the limits to themselves, so that a bad archive costs nobody else.
  Unpacked own;
  Unpacked& sum = is_students_top ? own : so_far;
  if (listed.is_closed_archive() && (like.student || listed.depth > 0) &&
      !selection_.excludes(listed.path, like.named))
    open_archive(listed, sum);
  if (listed.is_open_archive()) like.home = {whole_path(listed.file), like.student.has_value()};
  const bool is_folder = listed.kind == ListedFile::Kind::folder;
  if (is_folder && like.student && !is_students_top && has_build_name(listed.name()))
    like.is_in_build_folder = true;
  for (ListedFile& entry : std::exchange(listed.entries, {})) add(std::move(entry), like, sum, all);
  like.listed = std::move(listed);
  if (!is_folder || is_students_top) all.push_back(std::move(like));
}

std::vector<OwnedFile> OwnedFiles::at(ListedFile named, Unpacked& so_far) const {
  OwnedFile like{{}, std::nullopt, named.path};
  if (named.kind == ListedFile::Kind::folder) like.home = {whole_path(named.file)};
  Path above;
  for (const Path& part : whole_path(named.path).parent_path()) take_owner(above /= part, like);
  std::vector<OwnedFile> all;
  add(std::move(named), like, so_far, all);
  return all;
}

}  // namespace puyo
