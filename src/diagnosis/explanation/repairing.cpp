#include "diagnosis/explanation/repairing.h"

#include <algorithm>

#include "base/os/interrupt.h"
#include "base/text/ascii.h"
#include "base/text/errors.h"
#include "diagnosis/repair/patch.h"
#include "diagnosis/repair/repair_search.h"
#include "engine/reading/suite.h"
#include "engine/solvers/bfs.h"
#include "programs/languages/source_text.h"
#include "results/changed_lines.h"

namespace puyo {
namespace {

const Editing* editing_for(Builder& builder, const Intake& intake, const Trial& trial) {
  constexpr std::size_t kLongestSource = 64 << 10;
  const std::optional<Program>& program = intake.prepared.program;
  if (!program || program->interface == Interface::variant || !intake.result.counterexample ||
      trial.is_erratic || intake.result.only_sanitizers_saw() ||
      intake.submission.bytes.size() > kLongestSource)
    return nullptr;
  return editing_of(builder.toolchain(intake.prepared.attempt.language).language);
}

KnownBoards known_boards(const Trial& trial) {
  KnownBoards known;
  for (const auto* failures : {&trial.findings, &trial.evidence.failed}) {
    for (const Counterexample& found : *failures) known.failed.push_back(found.board);
  }
  std::sort(known.failed.begin() + 1, known.failed.end(), [](const Board& one, const Board& other) {
    return std::pair(count_puyos(one), one) < std::pair(count_puyos(other), other);
  });
  // A program that does next to nothing passes the others.
  std::copy_if(trial.evidence.passed.begin(), trial.evidence.passed.end(),
               std::back_inserter(known.passed),
               [](const Board& board) { return bfs::chains(board) > 0; });
  return known;
}

RepairPlan plan_for(const Intake& intake, const std::string& file, const Trial& trial,
                    std::span<const Board> boards) {
  RepairPlan plan{{with_focus(intake.prepared.attempt, file), intake.bytes_of(file)},
                  known_boards(trial),
                  built_in_suite(),
                  {},
                  trial.runners.budget};
  std::set<Board> in_suite(plan.suite.begin(), plan.suite.end());
  for (const std::span<const Board> more : {boards, std::span<const Board>(plan.known.failed)}) {
    std::copy_if(more.begin(), more.end(), std::back_inserter(plan.suite),
                 [&](const Board& board) { return in_suite.insert(board).second; });
  }
  for (const Counterexample& found : intake.result.findings()) {
    for (const SourcePlace& place : found.places) {
      if (place.file == intake.path_of(file)) plan.suspected_lines.push_back(place.line);
    }
  }
  return plan;
}

void search(Builder& builder, const Editing& editing, RepairPlan plan, const std::string& path,
            SubmissionResult& result) {
  // No patch tool reads text with two or four bytes to a letter.
  const bool is_wide = contains(plan.draft.bytes, '\0');
  if (is_wide) {
    plan.draft.bytes =
        source_as_utf8(plan.draft.bytes, builder.toolchain(plan.draft.attempt.language).language);
  }
  const RepairSearch found = search_for_repair(builder, editing, plan);
  if (!found.problem.empty())
    result.notes.push_back({"repair", "the search for a repair was cut short: " + found.problem});
  if (!found.bytes) return;
  Repair& repair = result.repair.emplace(Repair{
      {}, make_patch(builder.cache(), path, plan.draft.bytes, *found.bytes), found.unseen_boards});
  for (const ChangedLine& line : changed_lines(repair))
    add_place({path, line.old_number}, repair.places);
  if (extension_of(path) == ".ipynb")
    result.notes.push_back(
        {"repair", "the patch is of the code cells, and does not fit the notebook's file"});
  if (is_wide) {
    result.notes.push_back(
        {"repair",
         "is saved as UTF-16 or UTF-32, so the patch fits only once it is saved as UTF-8"});
  }
}

// The one that watching pointed to comes first.
Words files_to_edit(const Intake& intake) {
  Words names;
  for (const auto& [name, text] : own_files(intake.prepared.attempt, ""))
    names.insert(intake.path_of(name) == intake.result.source_path() ? names.begin() : names.end(),
                 name);
  return names;
}

}  // namespace

void seek_repair(Builder& builder, Intake& intake, const Trial& trial,
                 std::span<const Board> boards) {
  const Editing* editing = editing_for(builder, intake, trial);
  if (editing == nullptr) return;
  const std::optional<double> seconds = builder.settings().repair_seconds;
  intake.result.repair_sought = seconds.has_value();
  if (!seconds) return;
  using Clock = std::chrono::steady_clock;
  const Clock::time_point start = Clock::now();
  const Words files = files_to_edit(intake);
  try {
    for (const std::string& file : files) {
      RepairPlan plan = plan_for(intake, file, trial, boards);
      const double left = *seconds - std::chrono::duration<double>(Clock::now() - start).count();
      if (left <= 0) break;
      plan.seconds = file == files.back() ? left : left / 2;
      search(builder, *editing, std::move(plan), intake.path_of(file), intake.result);
      if (intake.result.repair) break;
    }
  } catch (const Interrupted&) {
    intake.result.notes.push_back({"repair", "the search for a repair was interrupted"});
  }
}

}  // namespace puyo
