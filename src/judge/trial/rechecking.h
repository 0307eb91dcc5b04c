// A fast runner can be wrong, so the slower ones check it.
#pragma once

#include <atomic>
#include <map>
#include <mutex>
#include <span>

#include "judge/trial/board_run.h"
#include "results/board_set.h"

namespace puyo {

// For one trial. It keeps what fresh processes did, so that no hang is waited for twice and no
// failure is forgotten when the boards are run again.
class Rechecker {
 public:
  explicit Rechecker(Runners runners)
      : runners_(std::move(runners)), doubts_(runners_.all.size()) {}

  // The runner of this level, but a fresh process decides each board that the runner cannot: one
  // that is slow or large there, or that signals itself. A timeout shorter than a warm runner's
  // must be reached twice.
  Runner checked(std::size_t level);
  // Not once a fresh process has contradicted it.
  bool trusts(std::size_t level) const;

  // Each slower runner repeats some of the passes and failures. The program cannot know which: but
  // for the first boards, they are drawn at random. For a score there are more, from every group.
  bool samples_agree(std::size_t level, std::span<const Board> boards, const BoardRun& run,
                     std::span<const BoardGroup> groups);
  // Whether fresh processes fail some of the failed boards in the same way again.
  bool failures_repeat(std::span<const Board> boards, const BoardRun& run) const;

  void remember(const Board& board, const Outcome& outcome);

 private:
  std::optional<Outcome> remembered(const Board& board) const;
  Outcome ask_fresh(const Board& board, double timeout);
  std::vector<Outcome> ask_warm(std::size_t level, std::span<const Board> boards, double timeout);

  Runners runners_;
  std::vector<std::atomic<int>> doubts_;  // by level
  mutable std::mutex mutex_;
  std::map<Board, Outcome> fresh_outcomes_;
};

}  // namespace puyo
