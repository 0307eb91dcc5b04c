// What became of one copy of a program's board in one run.
#pragma once

#include <array>
#include <vector>

#include "diagnosis/watch/board_finding.h"
#include "diagnosis/watch/watched_source.h"

namespace puyo {

struct State {
  Board board;  // whatever is not a colour counts as empty
  std::array<int, kCells> values{};
  Lines lines;  // of the write that led here, and of its caller

  SourcePlace line() const { return lines.empty() ? SourcePlace{} : lines[0]; }
  // A cell has a colour that it did not have then.
  bool has_moved_since(const Board& earlier) const;
};

// The state at the start of a step, and after each change in it.
using StepStates = std::vector<State>;

class History {
 public:
  History(const WatchLog& log, const BoardCopy& copy, const WatchedSource& source);

  const WatchLog& log() const { return *log_; }
  const Trace& rules() const { return rules_; }
  const Board& rules_after(std::size_t steps) const;

  // Cut at each visit to a site. The last runs to the end, if the log has every visit.
  std::vector<StepStates> steps(Site marker) const;

  // At each visit, and at the end, its board is that of the rules after as many steps.
  bool marks_steps(Site marker) const;
  // Its board goes through all those of the rules, whenever that is.
  bool is_right() const;
  bool ever_moves() const;

 private:
  std::vector<std::size_t> cuts(Site marker) const;

  const WatchLog* log_;
  Trace rules_;
  std::vector<State> states_;  // after each number of the log's writes
};

}  // namespace puyo
