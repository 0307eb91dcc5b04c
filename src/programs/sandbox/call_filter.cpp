#include "programs/sandbox/call_filter.h"

#include <fcntl.h>
#include <linux/filter.h>
#include <linux/seccomp.h>
#include <sched.h>
#include <seccomp.h>
#include <sys/ioctl.h>
#include <sys/prctl.h>
#include <sys/socket.h>

#include <cerrno>
#include <cstring>
#include <memory>
#include <optional>
#include <vector>

#include "base/os/descriptor.h"
#include "base/os/files.h"
#include "base/text/errors.h"
#include "base/text/wording.h"
#include "programs/sandbox/protocol.h"

namespace puyo {
namespace {

// Left out on purpose: sockets, ptrace and other processes' memory, System V IPC, memfd and
// io_uring, namespaces and mounts, setsid and setpgid (a child could leave the group that we kill),
// and all that changes a file by its name in ways that Landlock does not see, as truncate does.
constexpr const char* kHarmless =
    "read write readv writev pread64 pwrite64 preadv pwritev close close_range lseek dup dup2 dup3 "
    "pipe pipe2 sendfile copy_file_range ftruncate fsync fdatasync fadvise64 creat "
    "stat fstat lstat newfstatat statx statfs fstatfs access faccessat faccessat2 readlink "
    "readlinkat getdents getdents64 getcwd chdir fchdir umask "
    "mkdir mkdirat rmdir unlink unlinkat rename renameat renameat2 link linkat symlink symlinkat "
    "brk mmap munmap mremap mprotect madvise msync mincore membarrier "
    "poll ppoll select pselect6 epoll_create epoll_create1 epoll_ctl epoll_wait epoll_pwait "
    "epoll_pwait2 eventfd eventfd2 timerfd_create timerfd_settime recvfrom getsockname getsockopt "
    "rt_sigaction rt_sigprocmask rt_sigreturn rt_sigsuspend rt_sigpending rt_sigtimedwait "
    "sigaltstack restart_syscall pause alarm setitimer getitimer timer_create timer_settime "
    "timer_delete nanosleep clock_nanosleep clock_gettime clock_getres gettimeofday time times "
    "futex set_robust_list set_tid_address rseq arch_prctl sched_yield sched_getaffinity "
    "sched_getparam sched_getscheduler getcpu getpriority getrandom getrusage getrlimit setrlimit "
    "getpid getppid gettid getpgrp getuid geteuid getgid getegid getresuid getresgid getgroups "
    "capget uname sysinfo seccomp execve wait4 waitid exit exit_group";

class Filter {
 public:
  explicit Filter(std::uint32_t otherwise)
      : context_(::seccomp_init(otherwise), ::seccomp_release) {
    if (!context_) throw MachineError("libseccomp cannot make a filter");
  }

  // Names that this architecture lacks are passed over.
  void add(std::uint32_t action, const char* names, std::optional<scmp_arg_cmp> condition = {}) {
    for (const std::string& name : split(names, ' ')) {
      const int call = ::seccomp_syscall_resolve_name(name.c_str());
      if (call >= 0 && ::seccomp_rule_add_array(context_.get(), action, call, condition ? 1 : 0,
                                                condition ? &*condition : nullptr) != 0) {
        throw MachineError("libseccomp refuses a rule for " + name);
      }
    }
  }
  void allow(const char* names, std::optional<scmp_arg_cmp> condition = {}) {
    add(SCMP_ACT_ALLOW, names, condition);
  }

  std::string bytes() const {
    const Descriptor file = memory_file("");
    if (::seccomp_export_bpf(context_.get(), file.get()) != 0) {
      throw MachineError("libseccomp cannot write a filter");
    }
    return read_file("/proc/self/fd/" + std::to_string(file.get()), SIZE_MAX);
  }

 private:
  std::unique_ptr<void, void (*)(void*)> context_;
};

scmp_arg_cmp masked(unsigned argument, scmp_datum_t mask, scmp_datum_t value) {
  return {argument, SCMP_CMP_MASKED_EQ, mask, value};
}

// For an int, of which the kernel ignores the register's upper half.
scmp_arg_cmp equals(unsigned argument, std::uint32_t value) {
  return masked(argument, UINT32_MAX, value);
}

}  // namespace

std::string make_call_filter(Policy::Role role) {
  Filter filter(SCMP_ACT_ERRNO(EPERM));
  filter.allow(kHarmless);
  // The C library falls back to older calls, whose arguments we can see.
  filter.add(SCMP_ACT_ERRNO(ENOSYS), "clone3 openat2 pidfd_open memfd_create io_uring_setup");
  filter.add(SCMP_ACT_ERRNO(EOPNOTSUPP), "fallocate");

  // O_RDONLY | O_TRUNC would empty a file that may only be read.
  for (const auto& [name, flags] : {std::pair{"open", 1U}, {"openat", 2U}}) {
    filter.allow(name, masked(flags, O_TRUNC, 0));
    filter.allow(name, masked(flags, O_ACCMODE | O_TRUNC, O_WRONLY | O_TRUNC));
    filter.allow(name, masked(flags, O_ACCMODE | O_TRUNC, O_RDWR | O_TRUNC));
  }
  // Not F_SETOWN, which aims SIGIO at another process.
  for (const int command : {F_DUPFD, F_DUPFD_CLOEXEC, F_GETFD, F_SETFD, F_GETFL, F_SETFL, F_GETLK,
                            F_SETLK, F_SETLKW, F_GETPIPE_SZ, F_SETPIPE_SZ}) {
    filter.allow("fcntl", equals(1, command));
  }
  for (const int request : {TCGETS, TIOCGWINSZ, FIONREAD, FIONBIO, FIOCLEX, FIONCLEX}) {
    filter.allow("ioctl", equals(1, request));
  }
  for (const int option : {PR_SET_NAME, PR_GET_NAME, PR_SET_SECCOMP, PR_SET_NO_NEW_PRIVS,
                           PR_GET_DUMPABLE, PR_SVE_GET_VL}) {
    filter.allow("prctl", equals(0, option));
  }
  filter.allow("prlimit64", equals(0, 0));
  filter.allow("kill tgkill", equals(0, kOwnProcess));
  // The JVM needs a pair. Without connect or sendto, neither end can reach anything else.
  filter.allow("socketpair", equals(0, AF_UNIX));

  constexpr scmp_datum_t kEscapes = CLONE_NEWNS | CLONE_NEWCGROUP | CLONE_NEWUTS | CLONE_NEWIPC |
                                    CLONE_NEWUSER | CLONE_NEWPID | CLONE_NEWNET | CLONE_PARENT;
  if (role == Policy::Role::program) {
    filter.allow("clone", masked(0, kEscapes | CLONE_THREAD, CLONE_THREAD));
  } else {
    filter.allow("clone", masked(0, kEscapes, 0));
    filter.allow("fork vfork");
  }
  if (role == Policy::Role::compiler) {
    filter.allow("flock");
    filter.add(SCMP_ACT_ERRNO(0), "chmod fchmod fchmodat utimensat");
  }
  return filter.bytes();
}

std::string make_no_process_filter() {
  Filter filter(SCMP_ACT_ALLOW);
  filter.add(SCMP_ACT_ERRNO(EPERM), "fork vfork");
  filter.add(SCMP_ACT_ERRNO(EPERM), "clone", masked(0, CLONE_THREAD, 0));
  // The first filter knows only the server's id, so raise() would fail and the program go on.
  // Dying instead has a fresh process decide.
  filter.add(SCMP_ACT_KILL_PROCESS, "kill tgkill", equals(0, kOwnProcess));
  return filter.bytes();
}

bool enforce_call_filter(const std::string& filter) {
  std::vector<sock_filter> code(filter.size() / sizeof(sock_filter));
  std::memcpy(code.data(), filter.data(), filter.size());
  for (sock_filter& instruction : code) {
    if (instruction.k == kOwnProcess) instruction.k = static_cast<std::uint32_t>(::getpid());
  }
  const sock_fprog program{static_cast<unsigned short>(code.size()), code.data()};
  return ::prctl(PR_SET_SECCOMP, SECCOMP_MODE_FILTER, &program) == 0;
}

}  // namespace puyo
