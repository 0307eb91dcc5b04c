// The limits that a shell or a scheduler has set, which we cannot raise for a child.
#pragma once

#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "base/text/errors.h"
#include "engine/core/cause.h"

namespace puyo {

// The machine kept us from judging one submission. The others can go on.
class Shortage : public MachineError {
 public:
  using MachineError::MachineError;
};

// A sentence on each limit that allows less than the judge does to a program with this much memory.
std::vector<std::string> low_limits(long megabytes);

// The sentence on such a limit, if it could be why a process ended in this way, with these words.
std::optional<std::string> limit_to_blame(const Cause& cause, std::string_view messages,
                                          long megabytes);

// Throws MachineError if too few files can be open to run anything.
void claim_open_files();

}  // namespace puyo
