#include "programs/sandbox/file_rules.h"

#include <fcntl.h>
#include <linux/landlock.h>
#include <sys/stat.h>
#include <sys/syscall.h>

#include <algorithm>
#include <array>
#include <cerrno>
#include <filesystem>

#include "base/os/descriptor.h"

namespace puyo {
namespace {

namespace fs = std::filesystem;

constexpr std::uint64_t kEveryRight = (LANDLOCK_ACCESS_FS_MAKE_SYM << 1) - 1;
constexpr std::uint64_t kRead = LANDLOCK_ACCESS_FS_READ_FILE | LANDLOCK_ACCESS_FS_READ_DIR;
constexpr std::uint64_t kUse = kRead | LANDLOCK_ACCESS_FS_EXECUTE;
constexpr std::uint64_t kKeepFiles = kRead | LANDLOCK_ACCESS_FS_WRITE_FILE |
                                     LANDLOCK_ACCESS_FS_MAKE_REG | LANDLOCK_ACCESS_FS_REMOVE_FILE;
constexpr std::uint64_t kKeepTree = kKeepFiles | LANDLOCK_ACCESS_FS_MAKE_DIR |
                                    LANDLOCK_ACCESS_FS_REMOVE_DIR | LANDLOCK_ACCESS_FS_MAKE_SYM;
constexpr std::uint64_t kRightsOfAFile =
    LANDLOCK_ACCESS_FS_READ_FILE | LANDLOCK_ACCESS_FS_WRITE_FILE | LANDLOCK_ACCESS_FS_EXECUTE;

// Not all of /usr: containers keep people's projects in /usr/src and /usr/local.
constexpr std::array kSystem{
    "/bin",
    "/lib",
    "/lib64",
    "/usr/bin",
    "/usr/lib",
    "/usr/lib64",
    "/usr/libexec",
    "/usr/include",
    "/usr/share",
    "/usr/local/bin",
    "/usr/local/lib",
    "/usr/local/include",
    "/etc/ld.so.cache",
    "/etc/localtime",
    "/dev/urandom",
    "/dev/random",
    "/sys/devices/system/cpu",
    "/proc/cpuinfo",  // PyPy complains without it
};

// What cannot be opened is not there to be allowed.
bool add_rule(int ruleset, const std::string& path, std::uint64_t rights) {
  const Descriptor file(::open(path.c_str(), O_PATH | O_CLOEXEC));
  struct stat status{};
  if (!file || ::fstat(file.get(), &status) != 0) return errno != EMFILE && errno != ENFILE;
  const landlock_path_beneath_attr rule{S_ISDIR(status.st_mode) ? rights : rights & kRightsOfAFile,
                                        file.get()};
  return ::syscall(SYS_landlock_add_rule, ruleset, LANDLOCK_RULE_PATH_BENEATH, &rule, 0) == 0;
}

// This program, and what an install of any puyocheck has that gives answers.
std::vector<std::string> own_files() {
  std::error_code ignored;
  const fs::path program = fs::read_symlink("/proc/self/exe", ignored);
  std::vector<std::string> files{program};
  for (const fs::path& prefix :
       {program.parent_path().parent_path(), fs::path("/usr"), fs::path("/usr/local")}) {
    for (const char* name : {"bin/puyocheck", "share/doc/puyocheck", "lib/libpuyocheck.a"}) {
      if (fs::exists(prefix / name, ignored)) files.push_back(prefix / name);
    }
  }
  return files;
}

}  // namespace

int landlock_version() {
  const long version =
      ::syscall(SYS_landlock_create_ruleset, nullptr, 0, LANDLOCK_CREATE_RULESET_VERSION);
  return static_cast<int>(std::max(version, 0L));
}

FileRules::FileRules(const Policy& policy) : hidden_(own_files()) {
  for (const char* path : kSystem) allow_use(path);
  for (const std::string& path : policy.readable) allow_use(path);
  rules_.push_back({"/dev/null", kKeepFiles});
  rules_.push_back({policy.folder, policy.role == Policy::Role::compiler ? kKeepTree : kKeepFiles});
  // The JVM and the sanitizers read about themselves.
  rules_.push_back({"/proc/self", kRead});
}

// Landlock cannot take a right away, so a folder with something to hide is allowed entry by entry.
void FileRules::allow_use(const std::string& path) {
  std::error_code error;
  const std::string real = fs::canonical(path, error);
  const auto lies_within = [&](const std::string& file) { return file.starts_with(real + '/'); };
  if (error || std::ranges::count(hidden_, real) > 0 || std::ranges::count(opened_up_, real) > 0)
    return;
  if (std::ranges::none_of(hidden_, lies_within)) return rules_.push_back({real, kUse});
  opened_up_.push_back(real);
  rules_.push_back({real, LANDLOCK_ACCESS_FS_READ_DIR});
  for (fs::directory_iterator entry(real, error), end; !error && entry != end;
       entry.increment(error)) {
    if (entry->is_symlink()) continue;
    if (entry->is_directory()) {
      allow_use(entry->path());
    } else if (std::ranges::count(hidden_, entry->path().native()) == 0) {
      rules_.push_back({entry->path(), kUse});
    }
  }
}

bool FileRules::enforce() const {
  landlock_ruleset_attr handled{};
  handled.handled_access_fs = kEveryRight;
  const Descriptor ruleset(
      static_cast<int>(::syscall(SYS_landlock_create_ruleset, &handled, sizeof handled, 0)));
  const auto add = [&](const Rule& rule) {
    return add_rule(ruleset.get(), rule.path, rule.rights);
  };
  return ruleset && std::all_of(rules_.begin(), rules_.end(), add) &&
         ::syscall(SYS_landlock_restrict_self, ruleset.get(), 0) == 0;
}

}  // namespace puyo
