#pragma once

#include <memory>
#include <optional>
#include <vector>

#include "diagnosis/repair/draft.h"
#include "diagnosis/repair/quick_check.h"

namespace puyo {

struct RepairPlan {
  KnownBoards known;
  std::vector<Board> sample;  // an edit that passes these is a fix
  std::vector<Board> suite;   // for the full check; empty if that is not wanted
  TimeBudget budget;
  // The search is counted in edits, so that a busy machine gets as far. The deadline is a last
  // resort.
  std::size_t most_edits = 0;
  Deadline deadline;
  Words trial_flags = {};  // for the builds in which edits are tried
};

struct RepairSearch {
  EditSearch summary;
  std::optional<Draft> draft = std::nullopt;  // that mended or helped
  bool is_fully_checked = false;
};

// Removes the language's traps, as far as that helps. Then it tries single edits, and a second
// after each of those that help most. `syntax` is that of `original`. Throws NoParser.
//
// After the full check, a mended draft has been built normally, and has passed kUnseenBoards boards
// that did not choose it, the suite as `grade` runs it, and in fresh processes boards that it
// failed.
RepairSearch search_for_repair(Builder& builder, const Editing& editing, const RepairPlan& plan,
                               const Draft& original, std::shared_ptr<const Syntax> syntax);

}  // namespace puyo
