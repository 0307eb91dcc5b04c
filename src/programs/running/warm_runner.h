// Our end of programs/languages/runner_protocol.h.
#pragma once

#include <memory>
#include <span>
#include <string>

#include "programs/running/runner.h"

namespace puyo {

// A program under its warm runner, which it must have. What is made from it shares its processes.
class WarmRunner {
 public:
  explicit WarmRunner(Program program);

  // The boards of a batch share a process. The setting chooses a version of the program.
  Runner in_batches(std::string setting = {}) const;
  Runner one_at_a_time() const;

 private:
  class Processes;
  std::shared_ptr<Processes> processes_;
};

std::string warm_request(std::span<const Board> boards, double timeout,
                         std::string_view setting = {});

// What the answer to a request says of the first of its `count` boards.
std::vector<Outcome> warm_outcomes(Run run, std::size_t count, const Limits& limits,
                                   const Reading& reading);

}  // namespace puyo
