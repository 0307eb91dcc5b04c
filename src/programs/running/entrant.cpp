#include "programs/running/entrant.h"

namespace puyo {

Candidate through(const Screen& screen, double timeout) {
  return [screen, timeout](std::span<const Board> boards) {
    std::vector<Outcome> outcomes;
    while (outcomes.size() < boards.size()) {
      for (Outcome& outcome : screen(boards.subspan(outcomes.size()), timeout))
        outcomes.push_back(std::move(outcome));
    }
    return outcomes;
  };
}

}  // namespace puyo
