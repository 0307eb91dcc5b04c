#pragma once

#include <string>
#include <string_view>

namespace puyo {

// What tells one crash or memory error from another.
struct Cause {
  enum class Kind { other, exit_code, signal, not_started };
  Kind kind = Kind::other;
  int number = 0;          // the exit code, the signal or the errno
  std::string words = {};  // for any other kind: "heap-buffer-overflow"
  int line = 0;            // of the source, where a sanitizer names one
  bool in_batch = false;   // in a variant's batch function

  bool operator==(const Cause&) const = default;
};

// "exit code 1", "SIGSEGV", "index out of bounds at line 7". Reports store this form.
std::string cause_text(const Cause& cause);
Cause cause_from_text(std::string_view text);

}  // namespace puyo
