#include "programs/sandbox/spawn.h"

#include <fcntl.h>
#include <spawn.h>
#include <unistd.h>

#include <csignal>
#include <system_error>

#include "base/text/errors.h"
#include "programs/sandbox/policy.h"

namespace puyo {

pid_t spawn_self(std::vector<std::string> words, const std::vector<int>& descriptors) {
  words.emplace(words.begin(), "puyocheck");
  posix_spawn_file_actions_t actions;
  ::posix_spawn_file_actions_init(&actions);
  int number = 0;
  for (const int descriptor : descriptors) {
    if (descriptor == kNoDescriptor) {
      ::posix_spawn_file_actions_addopen(&actions, number++, "/dev/null", O_RDONLY, 0);
    } else {
      ::posix_spawn_file_actions_adddup2(&actions, descriptor, number++);
    }
  }
  ::posix_spawn_file_actions_addclosefrom_np(&actions, number);
  posix_spawnattr_t attributes;
  ::posix_spawnattr_init(&attributes);
  sigset_t all;
  ::sigfillset(&all);
  ::posix_spawnattr_setsigdefault(&attributes, &all);
  ::posix_spawnattr_setflags(&attributes, POSIX_SPAWN_SETSID | POSIX_SPAWN_SETSIGDEF);
  pid_t process = 0;
  const int error = ::posix_spawn(&process, "/proc/self/exe", &actions, &attributes,
                                  c_strings(words).data(), environ);
  ::posix_spawnattr_destroy(&attributes);
  ::posix_spawn_file_actions_destroy(&actions);
  if (error != 0)
    throw MachineError("cannot start a process: " + std::generic_category().message(error));
  return process;
}

}  // namespace puyo
