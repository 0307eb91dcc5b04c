#pragma once

#include <stdexcept>

namespace puyo {

// Bad usage or bad input: exit code 2. The message is already safe to print.
class InputError : public std::runtime_error {
 public:
  using std::runtime_error::runtime_error;
};

// The machine kept us from doing the job: exit code 3.
class MachineError : public std::runtime_error {
 public:
  using std::runtime_error::runtime_error;
};

}  // namespace puyo
