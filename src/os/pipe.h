// What starting a child takes.
#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "os/descriptor.h"

namespace puyo {

// Both ends close on exec, and lie above the numbers that a child's descriptors are moved to.
struct Pipe {
  Descriptor read;
  Descriptor write;
};

// These throw MachineError.
Pipe make_pipe();
// The read end of a pipe that holds these bytes, at most 1 MiB, and then ends.
Descriptor filled_pipe(std::string_view bytes);

// An argv or envp that points into `words`.
std::vector<char*> c_strings(std::vector<std::string>& words);

}  // namespace puyo
