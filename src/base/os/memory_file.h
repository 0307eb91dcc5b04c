#pragma once

#include <string_view>

#include "base/os/descriptor.h"

namespace puyo {

// A nameless file that holds these bytes, open at its start. Throws MachineError.
Descriptor memory_file(std::string_view bytes);

}  // namespace puyo
