#pragma once

#include <sys/types.h>

#include <functional>
#include <optional>
#include <string>
#include <string_view>

#include "base/os/descriptor.h"
#include "engine/core/cause.h"
#include "programs/sandbox/policy.h"

namespace puyo {

struct Limits {
  double seconds = 1;  // of processor time
  long megabytes = 256;
  std::size_t output_bytes = 1 << 20;
  std::optional<double> seconds_asleep = std::nullopt;  // by default as long again
  long file_megabytes = 16;                             // in its folder
};

// For a tool or a runtime of this machine, which should only be stopped if it runs wild.
inline constexpr Limits kToolLimits{.seconds = 30, .megabytes = 2048};

struct Run {
  enum class End { exited, signalled, not_started, time, memory, output, files, threads, stopped };
  End end = End::exited;
  int code = 0;  // the exit code, the signal, or the errno
  double seconds = 0;
  long peak_kibibytes = 0;
  std::string output;
  std::string errors;  // of much, only the start and the end

  bool succeeded() const { return end == End::exited && code == 0; }
  // Sets `end` and `code` from what wait() gives.
  void take_status(int status);
};

Cause cause_of(const Run& run);

// Of a long text, this many bytes from each end, with a mark between them.
std::string without_middle(std::string_view text, std::size_t each);

// A command that can be run on one input after another. Whatever it started ends with it.
// Throws Interrupted on Ctrl-C, and MachineError if the policy cannot be enforced.
class Child {
 public:
  explicit Child(Policy policy) : policy_(std::move(policy)) {}
  Child(const Child&) = delete;
  Child& operator=(const Child&) = delete;
  ~Child() { stop(); }

  // `goes_on` is asked every few milliseconds while it runs.
  using Watcher = std::function<bool(const Run& so_far)>;
  Run run(std::string_view input, const Limits& limits, const Watcher& goes_on = {});

 private:
  void start();
  void stop();
  Run exchange(std::string_view request, const Limits& limits, const Watcher& goes_on);
  bool drain(Run& run, const Limits& limits) const;
  void take_report(Run& run);

  Policy policy_;
  pid_t launcher_ = 0;
  std::size_t pipe_bytes_ = 0;  // that a request may have without waiting
  Descriptor output_, errors_, requests_, reports_, lifeline_;
};

// Why children cannot be confined here, if they cannot.
std::optional<std::string> find_sandbox_problem();

}  // namespace puyo
