#pragma once

#include <optional>
#include <vector>

#include "diagnosis/repair/checking.h"
#include "programs/running/runner.h"

namespace puyo {

// Boards that a program is known to fail and to pass.
struct KnownBoards {
  std::vector<Board> failed;  // at least one; the most telling first
  std::vector<Board> passed;
};

// Rejects edited programs cheaply, on the few boards that have rejected others.
class QuickCheck {
 public:
  QuickCheck(const KnownBoards& known, const TimeBudget& budget);

  // Learns from the unedited program how long a board takes. Says whether it fails here too,
  // under other flags and another runner than in the trial.
  bool calibrate(const Runner& original);

  // These are safe on any thread.
  bool mends_first_board(const Runner& edited, bool is_likely) const;
  std::optional<Board> first_failure(const Runner& edited) const;
  // What is known of the edited program, if it mends many more boards than it breaks.
  struct Help {
    int gain;
    KnownBoards known;
  };
  std::optional<Help> help_of(const Runner& edited, std::size_t most_broken) const;

  // A board that an edit failed after it had passed the quick check.
  void add(const Board& board);

 private:
  KnownBoards known_;
  std::vector<Board> boards_;
  TimeBudget budget_;
  double slowest_seconds_ = 0;
};

}  // namespace puyo
