// Three processes take part in running other people's code:
//
//   puyocheck  -- requests, lifeline -->  launcher  -- fork, confine, exec -->  guest
//              <-- reports, output -----
//
// The launcher is a fresh copy of this program. It is small and has one thread, so it can fork
// safely, and the guest does not inherit our peak memory. It stays outside the sandbox, adopts
// every orphan of the guest, and kills them all when the guest ends or the lifeline closes, which
// also happens if we are killed. Limits are watched from our side (child.cpp).
#include "programs/sandbox/launcher.h"

#include <fcntl.h>
#include <linux/capability.h>
#include <poll.h>
#include <sys/prctl.h>
#include <sys/resource.h>
#include <sys/signalfd.h>
#include <sys/syscall.h>
#include <sys/wait.h>

#include <algorithm>
#include <array>
#include <cerrno>
#include <csignal>

#include "base/os/descriptor.h"
#include "base/os/files.h"
#include "programs/sandbox/call_filter.h"
#include "programs/sandbox/file_rules.h"
#include "programs/sandbox/process_tree.h"
#include "programs/sandbox/protocol.h"

namespace puyo {
namespace {

constexpr rlim_t kMebibyte = 1 << 20;
// The watchdog weighs the whole folder now and then. These bound one file between its looks.
constexpr rlim_t kLargestFile = 16 * kMebibyte;
constexpr rlim_t kLargestFileOfCompiler = 512 * kMebibyte;
constexpr rlim_t kOpenFiles = 1024;  // the usual limit of a shell
// Each look reads /proc, so a running guest gets few. A paused one should go on promptly.
constexpr int kLookMilliseconds = 200;
constexpr int kPausedLookMilliseconds = 10;

bool read_exactly(int descriptor, void* bytes, std::size_t size) {
  for (auto* next = static_cast<char*>(bytes); size > 0;) {
    const ssize_t got = ::read(descriptor, next, size);
    if (got <= 0) return false;
    next += got;
    size -= static_cast<std::size_t>(got);
  }
  return true;
}

void send(int descriptor, const Report& report) {
  write_all(descriptor, {reinterpret_cast<const char*>(&report), sizeof report});
}

void set_limit(int resource, rlim_t wanted) {
  rlimit limit{};
  ::getrlimit(resource, &limit);
  limit.rlim_cur = limit.rlim_max = std::min(wanted, limit.rlim_max);
  ::setrlimit(resource, &limit);
}

// With no_new_privs set, not even root gets them back at exec.
bool drop_capabilities() {
  __user_cap_header_struct header{_LINUX_CAPABILITY_VERSION_3, 0};
  std::array<__user_cap_data_struct, _LINUX_CAPABILITY_U32S_3> none{};
  return ::prctl(PR_SET_NO_NEW_PRIVS, 1, 0, 0, 0) == 0 &&
         ::syscall(SYS_capset, &header, none.data()) == 0;
}

class Launcher {
 public:
  explicit Launcher(Policy policy) : policy_(std::move(policy)), files_(policy_) {
    if (policy_.confined) filter_ = make_call_filter(policy_.role);
    ::prctl(PR_SET_CHILD_SUBREAPER, 1);
    sigset_t signals;
    ::sigemptyset(&signals);
    for (const int number : {SIGCHLD, SIGTERM, SIGINT, SIGHUP}) ::sigaddset(&signals, number);
    // Blocking SIGPIPE and SIGTERM keeps us alive until the guest is cleaned up.
    signals_ = Descriptor(::signalfd(-1, &signals, SFD_CLOEXEC));
    ::sigaddset(&signals, SIGPIPE);
    ::sigprocmask(SIG_BLOCK, &signals, nullptr);
    ::fcntl(kLifelineDescriptor, F_SETFD, FD_CLOEXEC);
    for (const int descriptor : {kRequestDescriptor, kReportDescriptor}) {
      ::fcntl(descriptor, F_SETFD, policy_.serves ? 0 : FD_CLOEXEC);
    }
  }

  void serve() {
    if (policy_.serves) {
      Report report = run("");
      if (report.kind == Report::done) report.kind = Report::last;
      send(kReportDescriptor, report);
      return;
    }
    for (std::uint32_t size = 0; read_exactly(kRequestDescriptor, &size, sizeof size);) {
      std::string input(size, '\0');
      if (!read_exactly(kRequestDescriptor, input.data(), size)) return;
      send(kReportDescriptor, run(input));
    }
  }

 private:
  Report run(const std::string& input) {
    // A file, not a pipe: solutions ask for its size.
    const Descriptor standard_input = memory_file(input);
    Pipe trouble = make_pipe();
    const pid_t guest = ::fork();
    if (guest < 0) return {Report::not_confined, errno};
    if (guest == 0) {
      const Report::Kind kind = become_guest(standard_input.get());
      send(trouble.write.get(), {kind, errno});
      ::_exit(127);
    }
    ::setpgid(guest, guest);
    trouble.write.close();
    Report report = await(guest);
    read_exactly(trouble.read.get(), &report, sizeof report);
    return report;
  }

  // Returns only on failure.
  Report::Kind become_guest(int standard_input) {
    sigset_t none;
    ::sigemptyset(&none);
    ::sigprocmask(SIG_SETMASK, &none, nullptr);
    ::prctl(PR_SET_PDEATHSIG, SIGKILL);
    set_limit(RLIMIT_CORE, 0);
    set_limit(RLIMIT_STACK, static_cast<rlim_t>(policy_.stack_megabytes) * kMebibyte);
    set_limit(RLIMIT_FSIZE,
              policy_.role == Policy::Role::compiler ? kLargestFileOfCompiler : kLargestFile);
    set_limit(RLIMIT_NOFILE, kOpenFiles);
    for (const int watched : {RLIMIT_AS, RLIMIT_DATA, RLIMIT_CPU})
      set_limit(watched, RLIM_INFINITY);
    const std::vector<char*> command = c_strings(policy_.command);
    const std::vector<char*> environment = c_strings(policy_.environment);
    const bool placed = ::setpgid(0, 0) == 0 && ::dup2(standard_input, STDIN_FILENO) == 0 &&
                        ::chdir(policy_.folder.c_str()) == 0;
    if (!placed || (policy_.confined &&
                    !(drop_capabilities() && files_.enforce() && enforce_call_filter(filter_)))) {
      return Report::not_confined;
    }
    ::execve(command[0], command.data(), environment.data());
    return Report::not_started;
  }

  Report await(pid_t guest) {
    // The guest is left unreaped until its group is killed, so that the group's id cannot be
    // reused.
    const auto has_ended = [&] {
      siginfo_t ended{};
      return ::waitid(P_PID, guest, &ended, WEXITED | WNOHANG | WNOWAIT) != 0 || ended.si_pid != 0;
    };
    std::array<pollfd, 2> events{{{kLifelineDescriptor, POLLIN, 0}, {signals_.get(), POLLIN, 0}}};
    signalfd_siginfo signal{};
    bool is_paused = false;
    do {
      // Ctrl-Z does not reach our session, so we look, and pass it on.
      while (::poll(events.data(), events.size(),
                    is_paused ? kPausedLookMilliseconds : kLookMilliseconds) == 0) {
        if (is_stopped(::getppid()) != is_paused) {
          is_paused = !is_paused;
          ::kill(-guest, is_paused ? SIGSTOP : SIGCONT);
        }
        if (measure_descendants(::getpid()).resident_kibibytes > policy_.backstop_megabytes * 1024)
          ::kill(-guest, SIGKILL);
      }
    } while (events[0].revents == 0 && read_exactly(signals_.get(), &signal, sizeof signal) &&
             signal.ssi_signo == SIGCHLD && !has_ended());
    ::kill(-guest, SIGKILL);
    ::kill(guest, SIGKILL);

    int status = 0;
    rusage usage{};
    ::wait4(guest, &status, 0, &usage);
    while (::waitpid(-1, nullptr, WNOHANG) >= 0) {
      for (const pid_t orphan : children_of(::getpid())) {
        ::kill(orphan, SIGKILL);
        ::waitpid(orphan, nullptr, 0);
      }
    }
    const auto microseconds = [](const timeval& time) {
      return time.tv_sec * 1'000'000 + time.tv_usec;
    };
    const long used = microseconds(usage.ru_utime) + microseconds(usage.ru_stime);
    return {Report::done, status, static_cast<std::int32_t>(std::min<long>(used, INT32_MAX)),
            static_cast<std::int32_t>(usage.ru_maxrss)};
  }

  Policy policy_;
  FileRules files_;
  std::string filter_;
  Descriptor signals_;
};

}  // namespace

int run_launcher(const std::vector<std::string>& words) {
  try {
    Launcher(from_words(words)).serve();
  } catch (const std::exception& error) {
    write_all(STDERR_FILENO, error.what());
    send(kReportDescriptor, {Report::not_confined, errno});
  }
  return 0;
}

}  // namespace puyo
