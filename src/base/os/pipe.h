// What starting a child takes.
#pragma once

#include <string>
#include <vector>

#include "base/os/descriptor.h"

namespace puyo {

// Both ends close on exec, and lie above the numbers that a child's descriptors are moved to.
struct Pipe {
  Descriptor read;
  Descriptor write;
};

// Throws MachineError.
Pipe make_pipe();

// An argv or envp that points into `words`.
std::vector<char*> c_strings(std::vector<std::string>& words);

}  // namespace puyo
