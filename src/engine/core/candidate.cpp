#include "engine/core/candidate.h"

namespace puyo {

Candidate one_at_a_time(const std::function<Outcome(const Board&)>& ask) {
  return [ask](std::span<const Board> boards) {
    std::vector<Outcome> outcomes;
    outcomes.reserve(boards.size());
    for (const Board& board : boards) outcomes.push_back(ask(board));
    return outcomes;
  };
}

}  // namespace puyo
