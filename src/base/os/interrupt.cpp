#include "base/os/interrupt.h"

#include <atomic>
#include <csignal>

namespace puyo {
namespace {

std::atomic<bool> interrupted = false;  // a signal handler has nowhere else to write

}  // namespace

void defer_interrupts() {
  for (const int number : {SIGINT, SIGTERM, SIGHUP}) {
    const auto before = std::signal(number, [](int) { interrupted = true; });
    if (number == SIGHUP && before == SIG_IGN) std::signal(number, SIG_IGN);  // under nohup
  }
}

bool was_interrupted() { return interrupted; }

}  // namespace puyo
