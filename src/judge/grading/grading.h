#pragma once

#include <cstdint>
#include <functional>
#include <map>
#include <span>
#include <vector>

#include "judge/grading/earlier_boards.h"
#include "judge/grading/intake.h"
#include "judge/submissions/submissions.h"
#include "results/board_set.h"

namespace puyo {

// Adds the reasons to a verdict that was reached on these boards.
using Explainer = std::function<void(Builder&, Intake&, const Trial&, std::span<const Board>)>;

struct GradingPlan {
  Explainer explain;
  std::vector<Submission> submissions;
  BoardSet set;
  std::vector<BoardGroup> groups;  // if there are any, every board is tried, and each group scored
  // Then this is called for each submission, on any thread.
  std::function<void(const std::string& path, std::span<const BoardVerdict>)> on_rows;
  // By path: results to keep, if their fingerprints still hold.
  std::map<std::string, const SubmissionResult*> stored;
  // From a baseline. A copy of a failing file is given its counterexamples too.
  std::map<std::string, EarlierBoards> earlier_at_path;
  std::map<std::string, std::vector<Batch>> failed_with_source;
};

// Called on any thread, after every board.
using GradingProgress = std::function<void(std::size_t submissions_done, std::uint64_t boards_run)>;

// Adds the verdicts to `result`, in the plan's order. After Ctrl-C it has those that were reached,
// and is marked as partial.
void grade_all(Builder& builder, const GradingPlan& plan, RunResult& result,
               const GradingProgress& progress);

std::string suite_digest(const std::vector<Board>& boards);

}  // namespace puyo
