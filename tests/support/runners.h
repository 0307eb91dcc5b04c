// Submissions that need no compiler.
#pragma once

#include "engine/solvers/bfs.h"
#include "programs/running/runner.h"
#include "support/boards.h"

namespace puyo {

using Behaviour = std::function<Outcome(const Board&)>;

inline Outcome saying(int answer) {
  Outcome outcome;
  outcome.answer = answer;
  outcome.seconds = 0.001;
  return outcome;
}

inline Outcome right(const Board& start) { return saying(bfs::chains(start)); }

inline Outcome hanging() {
  Outcome outcome;
  outcome.kind = Outcome::Kind::time_limit;
  return outcome;
}

inline Behaviour with_fault(std::string_view name) {
  return [fault = named(all_faults(), name)](const Board& start) {
    Outcome outcome = play_fault(fault, start);
    outcome.trace.reset();
    return outcome;
  };
}

inline Runner runner(const Behaviour& behaviour) {
  return {[behaviour](std::span<const Board> boards, double /*timeout*/) {
    return one_at_a_time(behaviour)(boards);
  }};
}

// The fastest first.
inline Runners runners(const std::vector<Behaviour>& behaviours) {
  Runners made;
  for (const Behaviour& behaviour : behaviours) made.all.push_back(runner(behaviour));
  return made;
}

}  // namespace puyo
