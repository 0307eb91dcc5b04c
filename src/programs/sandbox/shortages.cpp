#include "programs/sandbox/shortages.h"

#include <fmt/format.h>
#include <sys/resource.h>

#include <algorithm>
#include <csignal>

#include "base/text/ascii.h"

namespace puyo {
namespace {

struct Resource {
  int number;
  char option;  // of ulimit
  rlim_t unit;  // in which it counts
  const char* what;
  rlim_t enough;
  std::vector<int> signals;  // these two are how a process shows that it has run into it
  std::vector<std::string_view> phrases;
};

std::vector<Resource> resources(long megabytes) {
  // Below these a limit is named, and may be blamed for a failure. Higher ones would excuse more
  // programs that fail by themselves, and lower ones would fail more for the shell's fault.
  const rlim_t stack = static_cast<rlim_t>(megabytes) << 20;
  constexpr rlim_t kFileBytes = 400 << 20;        // what a compiler's folder may hold
  constexpr rlim_t kAddresses = rlim_t{1} << 37;  // runtimes reserve far more than they use
  constexpr rlim_t kFiles = 256;
  constexpr rlim_t kProcesses = 1024;
  constexpr rlim_t kSeconds = 600;
  using Phrases = std::vector<std::string_view>;
  const Phrases no_memory{"ut of memory",      "MemoryError",        "bad_alloc",
                          "memory exhausted",  "allocate memory",    "insufficient memory",
                          "Could not reserve", "Could not allocate", "failed to reserve",
                          "Failed to reserve", "failed to map",      "memory allocation",
                          "unable to create",  "start new thread",   "Fatal process OOM"};
  const Phrases no_room{"ile size limit", "ile too large"};
  const Phrases no_thread{"temporarily unavailable", "unable to create", "start new thread"};
  const Phrases no_time{"CPU time limit"};
  return {
      {RLIMIT_STACK, 's', 1024, "the stack to {} KiB", stack, {SIGSEGV}, {"overflowed its stack"}},
      {RLIMIT_FSIZE, 'f', 1024, "files to {} KiB", kFileBytes, {SIGXFSZ}, no_room},
      {RLIMIT_AS, 'v', 1024, "addresses to {} KiB", kAddresses, {SIGSEGV}, no_memory},
      {RLIMIT_DATA, 'd', 1024, "data to {} KiB", kAddresses, {SIGSEGV}, no_memory},
      {RLIMIT_NOFILE, 'n', 1, "open files to {}", kFiles, {}, {"oo many open files"}},
      {RLIMIT_NPROC, 'u', 1, "processes to {}", kProcesses, {}, no_thread},
      {RLIMIT_CPU, 't', 1, "processor time to {} s", kSeconds, {SIGXCPU, SIGKILL}, no_time},
  };
}

std::optional<std::string> if_low(const Resource& resource) {
  rlimit limit{};
  if (::getrlimit(resource.number, &limit) != 0 || limit.rlim_max >= resource.enough)
    return std::nullopt;
  return fmt::format("this shell limits {} (ulimit -{}), and the judge allows more",
                     fmt::format(fmt::runtime(resource.what), limit.rlim_max / resource.unit),
                     resource.option);
}

}  // namespace

std::vector<std::string> low_limits(long megabytes) {
  std::vector<std::string> sentences;
  for (const Resource& resource : resources(megabytes)) {
    if (const auto sentence = if_low(resource)) sentences.push_back(*sentence);
  }
  return sentences;
}

std::optional<std::string> limit_to_blame(const Cause& cause, std::string_view messages,
                                          long megabytes) {
  for (const Resource& resource : resources(megabytes)) {
    const bool shows = (cause.kind == Cause::Kind::signal &&
                        std::ranges::count(resource.signals, cause.number) > 0) ||
                       std::ranges::any_of(resource.phrases,
                                           [&](auto phrase) { return contains(messages, phrase); });
    if (const auto sentence = shows ? if_low(resource) : std::nullopt) return sentence;
  }
  return std::nullopt;
}

void claim_open_files() {
  // A running child takes five, and twice that as it starts.
  constexpr rlim_t kFewest = 64;
  constexpr rlim_t kPlenty = 1 << 16;
  rlimit limit{};
  ::getrlimit(RLIMIT_NOFILE, &limit);
  limit.rlim_cur = std::min<rlim_t>(limit.rlim_max, kPlenty);
  ::setrlimit(RLIMIT_NOFILE, &limit);
  if (limit.rlim_cur < kFewest) {
    throw MachineError(fmt::format(
        "this shell limits open files to {} (ulimit -n); running programs takes at least {}",
        limit.rlim_cur, kFewest));
  }
}

}  // namespace puyo
