#pragma once

#include <span>
#include <vector>

#include "base/os/scratch_folder.h"
#include "results/board_set.h"
#include "results/run_result.h"

namespace puyo {

// Submissions end in any order, so each one's rows wait on disk, and never all in memory.
class MatrixFile {
 public:
  explicit MatrixFile(const BoardSet& set);

  // Safe on any thread.
  void add(const std::string& path, std::span<const BoardVerdict> rows) const;
  // Of these submissions, in their order. The file appears whole or not at all.
  void write(const Path& file, std::span<const SubmissionResult> submissions) const;

 private:
  const BoardSet& set_;
  std::vector<int> answers_;
  ScratchFolder spool_;
};

}  // namespace puyo
