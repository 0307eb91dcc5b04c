#pragma once

#include <string>

namespace puyo {

// What tells one crash or memory error from another.
struct Cause {
  enum class Kind { other, exit_code, signal, not_started };
  Kind kind = Kind::other;
  int number = 0;          // the exit code, the signal or the errno
  std::string words = {};  // for any other kind, "heap-buffer-overflow"; or all of a stored text
  int line = 0;            // of the source, where a sanitizer names one
  bool in_batch = false;   // in a variant's batch function
  std::string file = {};   // in a project, the one that has the line

  bool operator==(const Cause&) const = default;
};

// "exit code 1", "SIGSEGV", "index out of bounds at line 7". Reports store this form.
std::string cause_text(const Cause& cause);

}  // namespace puyo
