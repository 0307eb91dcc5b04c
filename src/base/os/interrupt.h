#pragma once

#include <exception>

namespace puyo {

class Interrupted : public std::exception {};

// From now on Ctrl-C, SIGTERM and SIGHUP only raise a flag, so that children can be ended, scratch
// files removed and results kept.
void defer_interrupts();

bool was_interrupted();

}  // namespace puyo
