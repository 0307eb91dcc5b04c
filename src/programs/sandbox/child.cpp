#include "programs/sandbox/child.h"

#include <fcntl.h>
#include <poll.h>
#include <sys/uio.h>
#include <sys/wait.h>

#include <array>
#include <cerrno>
#include <csignal>
#include <system_error>

#include "base/os/interrupt.h"
#include "base/os/scratch_folder.h"
#include "base/text/errors.h"
#include "base/text/utf8.h"
#include "programs/sandbox/call_filter.h"
#include "programs/sandbox/file_rules.h"
#include "programs/sandbox/launcher.h"
#include "programs/sandbox/protocol.h"
#include "programs/sandbox/spawn.h"
#include "programs/sandbox/watchdog.h"

namespace puyo {
namespace {

// Says whether there was anything.
bool read_some(const Descriptor& from, std::string& into) {
  std::array<char, 1 << 16> block;
  const ssize_t got = ::read(from.get(), block.data(), block.size());
  if (got > 0) into.append(block.data(), static_cast<std::size_t>(got));
  return got > 0;
}

// Says whether nothing is left to send.
bool send_some(const Descriptor& to, std::array<std::string_view, 2>& parts) {
  if (parts[0].empty() && parts[1].empty()) return true;
  const std::array<iovec, 2> pieces{{{const_cast<char*>(parts[0].data()), parts[0].size()},
                                     {const_cast<char*>(parts[1].data()), parts[1].size()}}};
  const ssize_t written = ::writev(to.get(), pieces.data(), pieces.size());
  if (written < 0 && errno == EPIPE) parts = {};  // a report will say why
  auto sent = static_cast<std::size_t>(std::max<ssize_t>(written, 0));
  for (std::string_view& part : parts) {
    const std::size_t of_part = std::min(sent, part.size());
    part.remove_prefix(of_part);
    sent -= of_part;
  }
  return parts[0].empty() && parts[1].empty();
}

}  // namespace

void Run::take_status(int status) {
  end = WIFSIGNALED(status) ? End::signalled : End::exited;
  code = WIFSIGNALED(status) ? WTERMSIG(status) : WEXITSTATUS(status);
}

std::string without_middle(std::string_view text, std::size_t each) {
  if (text.size() <= 2 * each) return std::string(text);
  return std::string(text.substr(0, each))
      .append("\n[...]\n")
      .append(text.substr(text.size() - each));
}

Cause cause_of(const Run& run) {
  switch (run.end) {
    case Run::End::exited: break;
    case Run::End::signalled: return {Cause::Kind::signal, run.code};
    case Run::End::not_started: return {Cause::Kind::not_started, run.code};
    case Run::End::time: return {.words = "out of time"};
    case Run::End::memory: return {.words = "out of memory"};
    case Run::End::output: return {.words = "too much output"};
    case Run::End::files: return {.words = "too much in its files"};
    case Run::End::threads: return {.words = "too many threads or processes"};
    case Run::End::stopped: return {.words = "stopped"};
  }
  return {Cause::Kind::exit_code, run.code};
}

Run Child::run(std::string_view input, const Limits& limits, const Watcher& goes_on) {
  if (launcher_ == 0) {
    // Well above the watchdog's limit, so that the watchdog is first and names the cause.
    constexpr long kBackstopMargin = 256;
    policy_.backstop_megabytes = limits.megabytes + kBackstopMargin;
    start();
    if (policy_.serves) {
      static const std::string kFilter = make_no_process_filter();
      Run greeting = exchange(policy_.confined ? kFilter : "", kToolLimits, {});
      if (launcher_ == 0) return greeting;
    }
  }
  return exchange(input, limits, goes_on);
}

void Child::start() {
  Pipe output = make_pipe();
  Pipe errors = make_pipe();
  Pipe requests = make_pipe();
  Pipe reports = make_pipe();
  Pipe lifeline = make_pipe();
  std::vector<std::string> words = to_words(policy_);
  words.emplace(words.begin(), kLauncherWord);
  launcher_ = spawn_self(words, {kNoDescriptor, output.write.get(), errors.write.get(),
                                 requests.read.get(), reports.write.get(), lifeline.read.get()});
  constexpr std::size_t kFitsNewPipe = 60'000;  // which holds 64 KiB
  pipe_bytes_ = kFitsNewPipe;
  output_ = std::move(output.read);
  errors_ = std::move(errors.read);
  requests_ = std::move(requests.write);
  reports_ = std::move(reports.read);
  lifeline_ = std::move(lifeline.write);
  for (const Descriptor* ours : {&output_, &errors_, &requests_})
    ::fcntl(ours->get(), F_SETFL, O_NONBLOCK);
}

void Child::stop() {
  if (launcher_ == 0) return;
  for (Descriptor* ours : {&lifeline_, &requests_, &reports_, &output_, &errors_}) ours->close();
  while (::waitpid(launcher_, nullptr, 0) < 0 && errno == EINTR) {
  }
  launcher_ = 0;
}

Run Child::exchange(std::string_view request, const Limits& limits, const Watcher& goes_on) {
  const auto size = static_cast<std::uint32_t>(request.size());
  std::array<std::string_view, 2> unsent{
      {{reinterpret_cast<const char*>(&size), sizeof size}, request}};
  // Then it goes in one piece. If the system refuses, it is only slower.
  if (size > pipe_bytes_)
    ::fcntl(requests_.get(), F_SETPIPE_SZ, (pipe_bytes_ = size) + sizeof size);
  Run run;
  Watchdog watchdog(launcher_, policy_, limits);
  // Output is waited for only once there is much of it. Otherwise one wake-up will do.
  constexpr std::size_t kMuchOutput = 8192;
  // The first wait is short, since a child that has filled its pipe is waiting for us.
  constexpr int kFirstWaitMilliseconds = 2;
  for (bool first = true;; first = false) {
    const bool is_sent = send_some(requests_, unsent);
    std::array<pollfd, 4> events{{{reports_.get(), POLLIN, 0},
                                  {is_sent ? -1 : requests_.get(), POLLOUT, 0},
                                  {output_.get(), POLLIN, 0},
                                  {errors_.get(), POLLIN, 0}}};
    const bool listens = run.output.size() + run.errors.size() > kMuchOutput;
    ::poll(events.data(), listens ? 4 : 2,
           first ? kFirstWaitMilliseconds : Watchdog::kTickMilliseconds);
    if (was_interrupted()) {
      stop();
      throw Interrupted();
    }
    std::optional<Run::End> cut =
        drain(run, limits) ? std::nullopt : std::optional(Run::End::output);
    if (!cut && events[0].revents != 0) {
      take_report(run);
      return run;
    }
    if (!cut) cut = watchdog.look(run);
    if (!cut && goes_on && !goes_on(run)) cut = Run::End::stopped;
    if (cut) {
      drain(run, limits);
      stop();
      run.end = *cut;
      return run;
    }
  }
}

// Says whether the output is within its limit.
bool Child::drain(Run& run, const Limits& limits) const {
  while (run.output.size() <= limits.output_bytes && read_some(output_, run.output)) {
  }
  // Bounded, so that a flood cannot keep us from the watchdog; no pipe holds more than this.
  constexpr int kMostBlocks = 16;
  constexpr std::size_t kErrorsAtEachEnd = 8192;
  for (int blocks = 0; blocks < kMostBlocks && read_some(errors_, run.errors); ++blocks)
    run.errors = without_middle(run.errors, kErrorsAtEachEnd);
  return run.output.size() <= limits.output_bytes;
}

void Child::take_report(Run& run) {
  Report report;
  if (::read(reports_.get(), &report, sizeof report) != sizeof report)
    report = {Report::last, SIGKILL};
  if (report.kind != Report::ready && report.kind != Report::done) stop();
  // A warm runner shares its pipe with the code under test, so it is not believed on this.
  if (report.kind == Report::not_confined && !policy_.serves) {
    throw MachineError(
        "cannot start a confined process: " + std::generic_category().message(report.status) +
        (run.errors.empty() ? "" : "; " + printable(run.errors)));
  }
  run.seconds = report.microseconds * 1e-6;
  run.peak_kibibytes = std::max<long>(run.peak_kibibytes, report.peak_kibibytes);
  if (report.kind >= Report::not_started) {
    run.end = Run::End::not_started;
    run.code = report.status;
  } else {
    run.take_status(report.status);
  }
}

std::optional<std::string> find_sandbox_problem() {
  if (landlock_version() < 1) {
    return "this kernel has no Landlock; it needs Linux 5.13 or later, with landlock among its "
           "security modules";
  }
  const ScratchFolder folder;
  try {
    Policy policy;
    policy.command = {"/bin/sh", "-c", ":"};
    policy.folder = folder.path();
    const Run run = Child(policy).run("", kToolLimits);
    if (run.succeeded()) return std::nullopt;
    return "a confined /bin/sh fails: " + cause_text(cause_of(run));
  } catch (const MachineError& error) {
    return error.what();
  }
}

}  // namespace puyo
