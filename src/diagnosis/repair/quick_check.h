#pragma once

#include <optional>
#include <string_view>
#include <vector>

#include "diagnosis/repair/checking.h"
#include "programs/running/batches.h"

namespace puyo {

// Boards that a program is known to fail and to pass.
struct KnownBoards {
  std::vector<Board> failed;  // at least one; the most telling first
  std::vector<Board> passed;
};

// Rejects edited programs cheaply, on the few boards that have rejected others.
class QuickCheck {
 public:
  explicit QuickCheck(KnownBoards known);

  // Learns from the unedited program how long a board takes. Says whether the batch runner shows
  // it failing and passing as the isolating runners did.
  bool calibrate(const Batches& original);
  double timeout() const;  // for any board

  // These are safe on any thread.
  bool mends_first_board(const Batches& batches, std::string_view setting) const;
  std::optional<Board> first_failure(const Batches& batches, std::string_view setting) const;
  // What is known of the edited program, if it breaks next to nothing and mends more than that.
  struct Help {
    int gain;
    KnownBoards known;
  };
  std::optional<Help> help_of(const Batches& batches, std::string_view setting) const;

  // A board that an edit failed after it had passed the quick check.
  void add(const Board& board);

 private:
  KnownBoards known_;
  std::vector<Board> boards_;
  double usual_seconds_ = 0;
};

}  // namespace puyo
