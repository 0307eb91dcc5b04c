#pragma once

#include <cstdint>
#include <string>
#include <vector>

#include "programs/sandbox/policy.h"

namespace puyo {

// The kernel's Landlock version, or 0 if it has none.
int landlock_version();

// The files that a child may reach. Only the rights of Landlock's first version are used, so the
// sandbox is the same on every kernel; the system call filter covers what that version leaves open.
class FileRules {
 public:
  explicit FileRules(const Policy& policy);

  // Binds the calling process for good. On failure, errno has the cause.
  bool enforce() const;

 private:
  struct Rule {
    std::string path;
    std::uint64_t rights;
  };
  void allow_use(const std::string& path);

  std::vector<std::string> hidden_;  // puyocheck itself, which knows the answers
  std::vector<std::string> opened_up_;
  std::vector<Rule> rules_;
};

}  // namespace puyo
