#pragma once

#include <string>

#include "programs/sandbox/policy.h"

namespace puyo {

// Seccomp programs, as their bytes. Making one throws MachineError.

// Allows what runtimes and compilers need. Any other system call fails with an error.
std::string make_call_filter(Policy::Role role);

// For the child of a fork server to add: threads, but no more processes. Signalling itself ends it.
std::string make_no_process_filter();

// Binds the calling process for good; it may then signal only itself. On failure, errno has the
// cause.
bool enforce_call_filter(const std::string& filter);

}  // namespace puyo
