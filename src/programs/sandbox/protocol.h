// How we talk to whatever runs a program for us: the launcher, or a family's warm runner.
//
// A request is a 32-bit length and that many bytes, which become the program's standard input, a
// file in memory that a warm runner rewrites. The program writes to descriptors 1 and 2, which stay
// open from run to run, and when it has ended a Report follows. A warm runner's first request is
// instead the seccomp filter for its children, to which it answers `ready`. Numbers are in the
// machine's byte order.
#pragma once

#include <cstdint>

namespace puyo {

inline constexpr int kRequestDescriptor = 3;
inline constexpr int kReportDescriptor = 4;
inline constexpr int kLifelineDescriptor = 5;  // the launcher ends all when this closes

// In a filter, stands for the id of the process that takes it on, which puts that in its place.
inline constexpr std::uint32_t kOwnProcess = 0x7E1F'7E1F;

struct Report {
  enum Kind : std::int32_t {
    ready = 1,
    done = 2,
    last = 3,         // as `done`, and there is nobody left to take another request
    not_started = 4,  // `status` is the errno of execve
    not_confined = 5,
  };
  std::int32_t kind = done;
  std::int32_t status = 0;  // as from wait()
  std::int32_t microseconds = 0;
  std::int32_t peak_kibibytes = 0;
};

}  // namespace puyo
