#include "programs/languages/cache_folder.h"

#include <sys/statvfs.h>
#include <unistd.h>

#include <algorithm>
#include <charconv>
#include <vector>

#include "base/os/environment.h"
#include "base/text/errors.h"
#include "base/text/utf8.h"
#include "programs/languages/manifest.h"

namespace puyo {
namespace {

namespace fs = std::filesystem;

// The usual size, unless that is more than this part of the disk.
constexpr std::uint64_t kUsualLimit = 1 << 30;
constexpr int kPartOfDisk = 4;
// A trim reads every manifest, so it frees this part of the limit and waits until that is used.
constexpr int kPartTrimmed = 16;
// A build that was used so lately may be running. A full disk takes more risk than a trim.
constexpr std::chrono::seconds kSparedByTrim{60};
constexpr std::chrono::seconds kSparedOnFullDisk{10};
constexpr std::chrono::days kLongestUnused{14};
constexpr std::chrono::days kLongestUnfinished{1};

std::string problem_with(const Path& folder) {
  std::error_code error;
  fs::create_directories(folder, error);
  struct statvfs disk{};
  if (error || ::access(folder.c_str(), W_OK) != 0 || ::statvfs(folder.c_str(), &disk) != 0)
    return printable(folder.native()) + " cannot be written";
  return (disk.f_flag & ST_NOEXEC) != 0 ? printable(folder.native()) + " is mounted noexec" : "";
}

std::uint64_t chosen_limit(const Path& folder) {
  const std::string text = environment_value("PUYOCHECK_CACHE_MB");
  std::error_code ignored;
  if (text.empty())
    return std::min<std::uint64_t>(kUsualLimit, fs::space(folder, ignored).capacity / kPartOfDisk);
  std::uint32_t megabytes = 0;
  const auto [end, error] = std::from_chars(text.data(), text.data() + text.size(), megabytes);
  if (error != std::errc{} || *end != '\0')
    throw InputError("PUYOCHECK_CACHE_MB must be a whole number, not '" + printable(text) + "'");
  return std::uint64_t{megabytes} << 20;
}

}  // namespace

CacheFolder::CacheFolder(bool is_kept) {
  const std::optional<Path> ours = user_folder("XDG_CACHE_HOME", ".cache");
  if (ours) path_ = *ours / "builds";
  problem_ = ours ? problem_with(path_) : "there is no home folder";
  if (!is_kept) problem_ = "builds are not to be kept";
  if (!problem_.empty()) {
    stand_in_ = std::make_unique<ScratchFolder>();
    path_ = stand_in_->path();
    if (const std::string too = problem_with(path_); !too.empty()) {
      throw MachineError("no folder can hold programs: " + problem_ + ", and " + too +
                         ". Set XDG_CACHE_HOME to one that can.");
    }
  }
  limit_bytes_ = chosen_limit(path_);
}

void CacheFolder::count_new_build(std::uint64_t bytes) {
  const std::int64_t left = bytes_until_trim_ -= static_cast<std::int64_t>(bytes);
  if (left > 0) return;
  const std::uint64_t trimmed_bytes = limit_bytes_ / kPartTrimmed;
  bytes_until_trim_ = static_cast<std::int64_t>(trimmed_bytes);
  shrink_to(limit_bytes_ - trimmed_bytes, kSparedByTrim);
}

void CacheFolder::make_room() const { shrink_to(0, kSparedOnFullDisk); }

void CacheFolder::remove(const Path& build) const {
  // By a name that needs no room on the disk. A new build cannot take it while it has files.
  const Path bin = build.native() + "-old";
  std::error_code ignored;
  fs::remove_all(bin, ignored);
  fs::rename(build, bin, ignored);
  fs::remove_all(bin, ignored);
}

void CacheFolder::shrink_to(std::uint64_t bytes, std::chrono::seconds spared) const {
  std::vector<std::pair<fs::file_time_type, Path>> builds;
  std::error_code error;
  for (fs::directory_iterator entry(path_, error), end; !error && entry != end;
       entry.increment(error)) {
    std::error_code gone;
    const fs::file_time_type used = entry->last_write_time(gone);
    if (!gone) builds.emplace_back(used, entry->path());
  }
  std::ranges::sort(builds, std::greater{});
  const fs::file_time_type now = fs::file_time_type::clock::now();
  std::uint64_t kept = 0;
  for (const auto& [used, build] : builds) {
    // One without a manifest may be in the making.
    const std::uint64_t size = recorded_bytes(build);
    kept += size;
    if (now - used > (size == 0 ? kLongestUnfinished : kLongestUnused) ||
        (size > 0 && kept > bytes && now - used > spared))
      remove(build);
  }
}

}  // namespace puyo
