#pragma once

#include <sys/types.h>

#include <vector>

namespace puyo {

std::vector<pid_t> children_of(pid_t process);

// By Ctrl-Z, or by any other signal that stops.
bool is_stopped(pid_t process);

// What all the descendants of a process use now, from /proc.
struct TreeUsage {
  double seconds = 0;  // of processor time, with that of the children they have waited for
  long resident_kibibytes = 0;
  int threads = 0;
  bool is_busy = false;      // a thread runs, or waits for a core or for the disk
  bool has_sleeper = false;  // so not all that is left is a process that has ended
};
TreeUsage measure_descendants(pid_t process);

}  // namespace puyo
