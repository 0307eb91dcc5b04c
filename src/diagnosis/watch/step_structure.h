// How a program goes about a step, learnt on boards that it plays rightly. A right program passes
// through odd states too, so its board is held against the rules only where it was right on these.
#pragma once

#include <optional>
#include <set>
#include <vector>

#include "diagnosis/watch/history.h"

namespace puyo {

struct StepStructure {
  BoardCopy copy;
  Site step_marker = 0;  // a site that is visited once before each step
  // Whether some lines erase, and others then let the rest fall; and how often.
  enum class Falls { after_each_cell, after_each_group, after_the_pop };
  Falls falls = Falls::after_the_pop;
  // In the order in which they were seen, with their callers last.
  Lines erasing_lines, falling_lines;
  std::set<SourcePlace> erasers, movers;  // only the lines that write
  std::set<int> empty_values;
  bool erases_stale_cells = false;  // as far as it is known

  bool has_erasers() const { return falls != Falls::after_each_cell; }
};

// Small boards that most wrong programs still play rightly.
std::vector<Board> practice_boards();

// Nothing if no copy and site explain the runs on those boards. On `idle`, nothing popped.
std::optional<StepStructure> learn_step_structure(const std::vector<WatchLog>& runs,
                                                  const WatchLog& idle,
                                                  const std::vector<BoardCopy>& copies,
                                                  const WatchedSource& source);

// The first state in which a puyo has moved, or the number of states.
std::size_t first_move(const StepStates& states);

}  // namespace puyo
