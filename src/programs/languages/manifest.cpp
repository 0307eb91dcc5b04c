// The first line is the size and a checksum of the rest. Each other line is a stamp, a space and a
// path: a relative one for the build's own files, and an absolute one for what was read.
#include "programs/languages/manifest.h"

#include <fmt/format.h>
#include <sys/stat.h>

#include <boost/algorithm/string/replace.hpp>
#include <charconv>
#include <set>

#include "base/text/ascii.h"
#include "base/text/errors.h"
#include "base/text/wording.h"
#include "programs/languages/digest.h"

namespace puyo {
namespace {

namespace fs = std::filesystem;

constexpr const char* kManifest = "puyocheck-manifest";
constexpr std::size_t kLongestList = 16 << 20;

std::string time_stamp(const Path& path) {
  struct stat status{};
  if (::stat(path.c_str(), &status) != 0) return "gone";
  return fmt::format("{}:{}.{}", status.st_size, status.st_mtim.tv_sec, status.st_mtim.tv_nsec);
}

// Copying a cache changes times, so its own files go by content. Only a precompiled header is too
// large for that, and a build that fails with one is done again without.
std::string content_stamp(const Path& path) {
  constexpr off_t kLargestRead = 64 << 20;
  struct stat status{};
  if (::stat(path.c_str(), &status) != 0 || (status.st_mode & S_IXUSR) == 0) return "gone";
  return fmt::format("{}:{:x}", status.st_size,
                     status.st_size > kLargestRead ? 0 : checksum(read_file(path, kLargestRead)));
}

void add_listed_paths(const std::string& list, std::set<Path>& paths) {
  for (const std::string& word : words_of_make_rule(list)) {
    // A temporary file has gone already.
    std::error_code ignored;
    if (word.starts_with('/') && fs::is_regular_file(word, ignored)) paths.insert(word);
  }
}

std::string head_for(std::uint64_t bytes, std::string_view lines) {
  return fmt::format("{} {:x}\n", bytes, checksum(lines));
}

}  // namespace

std::vector<std::string> words_of_make_rule(std::string rule) {
  boost::replace_all(rule, "\\ ", "\t");
  boost::replace_all(rule, "\\#", "#");
  boost::replace_all(rule, "$$", "$");
  boost::replace_all(rule, "\n", " ");
  std::vector<std::string> words = split(rule, ' ');
  for (std::string& word : words) boost::replace_all(word, "\t", " ");
  return words;
}

std::string stamp_of(const Path& path) {
  std::set<std::string> stamps{time_stamp(path)};
  std::error_code error;
  for (fs::recursive_directory_iterator
           entry(path, fs::directory_options::skip_permission_denied, error),
       end;
       !error && entry != end; entry.increment(error))
    stamps.insert(entry->path().native() + time_stamp(entry->path()));
  return digest_all({stamps.begin(), stamps.end()});
}

std::uint64_t write_manifest(const Path& build, fs::file_time_type began) {
  std::set<Path> read;
  std::vector<Path> own;
  for (const fs::directory_entry& entry : fs::recursive_directory_iterator(build)) {
    if (!entry.is_symlink() && entry.is_regular_file()) own.push_back(entry.path());
  }
  std::string lines;
  std::uint64_t bytes = 0;
  for (const Path& file : own) {
    if (file.extension() == kReadListExtension)
      add_listed_paths(read_file(file, kLongestList), read);
    if (file.filename() == kManifest || contains(file.native(), '\n')) continue;
    // The sandbox ignores chmod, so the linker could not do this.
    fs::permissions(file, fs::perms::owner_all, fs::perm_options::add);
    bytes += fs::file_size(file);
    lines += fmt::format("{} {}\n", content_stamp(file), file.lexically_relative(build).native());
  }
  for (const Path& file : read) {
    // Other builds are named by their content, and looked after by themselves.
    if (file.native().starts_with((build.parent_path() / "").native())) continue;
    std::error_code ignored;
    const fs::file_time_type changed = fs::last_write_time(file, ignored);
    const bool is_racing = changed >= began && changed <= fs::file_time_type::clock::now();
    lines += fmt::format("{} {}\n", is_racing ? "changing" : time_stamp(file), file.native());
  }
  fs::remove_all(build / kManifest);
  write_file(build / kManifest, head_for(bytes, lines) + lines);
  return bytes;
}

bool is_whole_and_current(const Path& build) {
  try {
    const std::string text = read_file(build / kManifest, kLongestList);
    const std::string_view lines = std::string_view(text).substr(text.find('\n') + 1);
    if (!text.starts_with(head_for(recorded_bytes(build), lines))) return false;
    return std::ranges::all_of(split(lines, '\n'), [&](const std::string& line) {
      const Path file = line.substr(line.find(' ') + 1);
      return line.empty() ||
             line.starts_with(
                 (file.is_absolute() ? time_stamp(file) : content_stamp(build / file)) + ' ');
    });
  } catch (const InputError&) {
    return false;
  }
}

std::uint64_t recorded_bytes(const Path& build) {
  std::uint64_t bytes = 0;
  try {
    const std::string head = read_file(build / kManifest, 32);
    std::from_chars(head.data(), head.data() + head.size(), bytes);
  } catch (const InputError&) {
    return 0;
  }
  return bytes;
}

}  // namespace puyo
