#include "judge/sandbox/file_rules.h"

#include <fcntl.h>
#include <linux/landlock.h>
#include <sys/stat.h>
#include <sys/syscall.h>

#include <algorithm>
#include <array>

namespace puyo {
namespace {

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
};

bool add_rule(int ruleset, int place, std::uint64_t rights) {
  const landlock_path_beneath_attr rule{rights, place};
  return ::syscall(SYS_landlock_add_rule, ruleset, LANDLOCK_RULE_PATH_BENEATH, &rule, 0) == 0;
}

}  // namespace

int landlock_version() {
  const long version =
      ::syscall(SYS_landlock_create_ruleset, nullptr, 0, LANDLOCK_CREATE_RULESET_VERSION);
  return static_cast<int>(std::max(version, 0L));
}

FileRules::FileRules(const Policy& policy) {
  for (const char* path : kSystem) allow(path, kUse);
  for (const std::string& path : policy.readable) allow(path, kUse);
  allow("/dev/null", kKeepFiles);
  allow(policy.folder, policy.role == Policy::Role::compiler ? kKeepTree : kKeepFiles);
}

void FileRules::allow(const std::string& path, std::uint64_t rights) {
  Descriptor place(::open(path.c_str(), O_PATH | O_CLOEXEC));
  struct stat status{};
  if (!place || ::fstat(place.get(), &status) != 0) return;
  rules_.push_back({std::move(place), S_ISDIR(status.st_mode) ? rights : rights & kRightsOfAFile});
}

bool FileRules::enforce() const {
  landlock_ruleset_attr handled{};
  handled.handled_access_fs = kEveryRight;
  const Descriptor ruleset(
      static_cast<int>(::syscall(SYS_landlock_create_ruleset, &handled, sizeof handled, 0)));
  const auto add = [&](const Rule& rule) {
    return add_rule(ruleset.get(), rule.place.get(), rule.rights);
  };
  // The JVM and the sanitizers read about themselves.
  const Rule itself{Descriptor(::open("/proc/self", O_PATH | O_CLOEXEC)), kRead};
  return ruleset && add(itself) && std::all_of(rules_.begin(), rules_.end(), add) &&
         ::syscall(SYS_landlock_restrict_self, ruleset.get(), 0) == 0;
}

}  // namespace puyo
