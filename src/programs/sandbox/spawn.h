#pragma once

#include <sys/types.h>

#include <string>
#include <vector>

namespace puyo {

inline constexpr int kNoDescriptor = -1;  // stands for /dev/null

// Starts this program again, with these as its descriptors from 0 up and no others. In a session of
// its own, it has no terminal and Ctrl-C does not reach it. Throws MachineError.
pid_t spawn_self(std::vector<std::string> words, const std::vector<int>& descriptors);

}  // namespace puyo
