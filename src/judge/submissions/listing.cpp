#include "judge/submissions/listing.h"

#include <algorithm>
#include <cstring>

#include "base/text/ascii.h"
#include "base/text/errors.h"
#include "judge/submissions/students.h"

namespace puyo {
namespace {

namespace fs = std::filesystem;

// A dot often stands for the first name of someone who has only one.
bool is_hidden(const std::string& name) {
  if (name == "__MACOSX" || name.starts_with("._")) return true;
  return name.starts_with('.') && !read_site_name(Site::moodle, name);
}

// By the marks that the tools leave. A project may have been built, or its environment made, in its
// own folder, and that is not passed over.
bool is_tools(const Path& file, bool is_folder) {
  const auto is_named = [&](std::string_view names) {
    return contains(names, '/' + file.filename().native() + '/');
  };
  const auto has = [](const Path& folder, const char* mark) {
    std::error_code ignored;
    return fs::exists(folder / mark, ignored);
  };
  if (!is_folder) return is_named("/gradlew/mvnw/");
  const Path parent = file.parent_path();
  return is_named("/node_modules/site-packages/__pycache__/CMakeFiles/nbproject/") ||
         (is_named("/bin/Scripts/lib/Lib/lib64/include/Include/share/") &&
          (has(parent, "pyvenv.cfg") || has(parent, "conda-meta"))) ||
         (is_named("/build/") &&
          (has(parent, "build.gradle") || has(parent, "build.gradle.kts"))) ||
         (is_named("/target/") && (has(parent, "pom.xml") || has(parent, "Cargo.toml"))) ||
         (has(file, "CMakeCache.txt") && !has(file, "CMakeLists.txt"));
}

ListedFile inside(const ListedFile& folder, const Path& name, ListedFile::Kind kind) {
  return {kind, folder.path / name, folder.file / name, "", {}, folder.depth, folder.unpacked};
}

// If even its folder could not be made, that stands for it.
void add_left_out(ListedFile& archive, const LeftOut& member) {
  ListedFile* folder = &archive;
  for (const Path& part : member.name) {
    if (is_hidden(part)) return;
    const auto known = std::ranges::find(folder->entries, part.native(), &ListedFile::name);
    if (known != folder->entries.end() && known->kind == ListedFile::Kind::tool_files) return;
    if (known == folder->entries.end() || known->kind != ListedFile::Kind::folder) {
      const auto kind = member.is_link ? ListedFile::Kind::link : ListedFile::Kind::unreadable;
      folder->entries.emplace_back(inside(*folder, part, kind)).problem = member.why;
      return;
    }
    folder = &*known;
  }
}

}  // namespace

std::vector<ListedFile> entries_of(const ListedFile& folder) {
  using Kind = ListedFile::Kind;
  std::vector<std::pair<std::string, Kind>> names;
  std::error_code error;
  for (fs::directory_iterator entry(folder.file, error), end; !error && entry != end;
       entry.increment(error)) {
    const std::string name = entry->path().filename();
    std::error_code ignored;
    const bool is_folder = entry->is_directory(ignored);
    if (is_hidden(name)) continue;
    if (is_tools(entry->path(), is_folder)) {
      names.emplace_back(name, Kind::tool_files);
    } else if (entry->is_symlink(ignored)) {
      names.emplace_back(name, Kind::link);
    } else if (is_folder || entry->is_regular_file(ignored)) {
      names.emplace_back(is_folder ? name + '/' : name, is_folder ? Kind::folder : Kind::file);
    }
  }
  if (error) throw InputError("cannot be listed: " + error.message());
  std::ranges::sort(names, [](const auto& a, const auto& b) {
    return ::strverscmp(a.first.c_str(), b.first.c_str()) < 0;
  });
  std::vector<ListedFile> entries;
  entries.reserve(names.size());
  for (const auto& [name, kind] : names)
    entries.push_back(inside(folder, without_trailing(name, "/"), kind));
  return entries;
}

void list_all(ListedFile& folder) {
  try {
    folder.entries = entries_of(folder);
  } catch (const InputError& error) {
    folder.kind = ListedFile::Kind::unreadable;
    folder.problem = error.what();
  }
  for (ListedFile& entry : folder.entries) {
    if (entry.kind == ListedFile::Kind::folder) list_all(entry);
  }
}

void open_archive(ListedFile& archive, Unpacked& so_far) {
  constexpr int kDeepestArchive = 3;
  try {
    if (archive.depth == kDeepestArchive)
      throw InputError("lies deeper than the limit of " + std::to_string(kDeepestArchive) +
                       " archives");
    const auto scratch = std::make_shared<ScratchFolder>();
    Unpacked sum = so_far;
    const std::vector<LeftOut> left_out = unpack(archive.file, scratch->path(), sum);
    so_far = sum;
    archive = {ListedFile::Kind::folder, archive.path, scratch->path(), "", {},
               archive.depth + 1,        scratch};
    list_all(archive);
    for (const LeftOut& member : left_out) add_left_out(archive, member);
  } catch (const InputError& error) {
    archive.kind = ListedFile::Kind::unreadable;
    archive.problem = error.what();
  }
}

Path whole_path(const Path& path) {
  const Path whole = fs::absolute(path).lexically_normal();
  return whole.has_filename() ? whole : whole.parent_path();
}

}  // namespace puyo
