#pragma once

#include <optional>
#include <string>
#include <vector>

#include "diagnosis/repair/editing.h"
#include "diagnosis/repair/quick_check.h"

namespace puyo {

// A source as it is built, and the user's bytes that it came from.
struct Draft {
  Attempt attempt;
  std::string bytes;
};

struct RepairPlan {
  Draft draft;
  KnownBoards known;
  std::vector<Board> suite;
  std::vector<int> suspected_lines;
  TimeBudget budget;
  double seconds = 60;
};

struct RepairSearch {
  std::optional<std::string> bytes;  // the user's, repaired
  std::size_t unseen_boards = 0;     // that it passed
  std::string problem = {};          // why the search could not be made, or finished
};

// Tries single edits, and then a second after each of those that help most. What it gives has been
// built normally, and has passed kUnseenBoards boards that did not choose it, the suite as `grade`
// runs it, and in fresh processes the boards that it failed.
RepairSearch search_for_repair(Builder& builder, const Editing& editing, const RepairPlan& plan);

}  // namespace puyo
