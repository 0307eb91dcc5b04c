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
#include "results/patch_lines.h"
#include "search/choosing/suites.h"
#include "search/generate/corners.h"
#include "search/generate/recolouring.h"

namespace puyo {
namespace {

using End = EditSearch::End;

KnownBoards known_boards(const Trial& trial) {
  KnownBoards known{failed_boards(trial), {}};
  std::sort(known.failed.begin() + 1, known.failed.end(), has_fewer_puyos);
  // A program that does next to nothing passes the others.
  std::ranges::copy_if(trial.evidence.passed, std::back_inserter(known.passed),
                       [](const Board& board) { return bfs::chains(board) > 0; });
  return known;
}

std::vector<Board> each_once(std::initializer_list<std::span<const Board>> lists) {
  std::set<Board> seen;
  std::vector<Board> boards;
  for (const std::span<const Board> more : lists) {
    std::ranges::copy_if(more, std::back_inserter(boards),
                         [&](const Board& board) { return seen.insert(board).second; });
  }
  return boards;
}

RepairPlan plan_for(const JudgeSettings& settings, const Intake& intake, const Trial& trial,
                    std::span<const Board> boards) {
  constexpr std::size_t kOfTheSuite = 500;  // its first boards catch every known fault
  // An edit that only makes up for a mistake at the top row tends to fail one of these boards.
  constexpr std::size_t kLateAtTheTop = 100;
  // Every failure is searched, so the rarer edits are left to --repair.
  constexpr std::size_t kEditsForALine = 2'400;
  constexpr std::size_t kEditsForARepair = 9'000;
  const ColourSet& colours = settings.conditions.colours;
  const std::vector<Board> suite = suite_in_colours(built_in_suite(), colours);
  RepairPlan plan;
  plan.known = known_boards(trial);
  plan.budget = trial.runners.budget;
  std::vector<Board> late_at_the_top(kLateAtTheTop);
  for (std::size_t index = 0; index < late_at_the_top.size(); ++index)
    late_at_the_top[index] = late_top_row_board(Random(0, index));
  plan.sample = each_once({plan.known.failed, std::span(suite).first(kOfTheSuite),
                           in_colours(late_at_the_top, colours)});
  if (settings.repair) plan.suite = each_once({suite, boards, plan.known.failed});
  plan.most_edits = settings.repair ? kEditsForARepair : kEditsForALine;
  plan.deadline = std::chrono::steady_clock::now() +
                  std::chrono::duration_cast<Deadline::duration>(
                      std::chrono::duration<double>(settings.search_seconds));
  // Such a program then does the same on every run.
  if (intake.result.has_note("uninitialised"))
    plan.trial_flags = {"-ftrivial-auto-var-init=pattern"};
  return plan;
}

Repair repair_of(Builder& builder, const std::string& path, const Draft& before, const Draft& after,
                 std::uint64_t boards) {
  Repair repair{{}, make_patch(builder.cache(), path, before.bytes, after.bytes), boards};
  for (const PatchLine& line : patch_lines(repair)) {
    if (line.sign != ' ') add_place(SourcePlace{path, line.old_number}, repair.places);
  }
  return repair;
}

TriedEdits try_in_file(Builder& builder, const Editing& editing, const Intake& intake,
                       const std::string& file, const RepairPlan& plan, ParsedFiles& parsed) {
  Draft original{with_focus(intake.prepared.attempt, file), intake.bytes_of(file)};
  parsed[file] = parse_source(builder, editing, original.attempt);
  // No patch tool reads text with two or four bytes to a letter.
  const bool is_wide = contains(original.bytes, '\0');
  if (is_wide) {
    original.bytes =
        source_as_utf8(original.bytes, builder.toolchain(original.attempt.language).language);
  }
  const auto [summary, draft, is_fully_checked] =
      search_for_repair(builder, editing, plan, original, parsed[file]);
  if (!draft) return {summary};
  TriedEdits tried{summary, draft->places};
  if (builder.settings().repair && !is_fully_checked && is_past(plan.deadline))
    tried.notes.push_back(Note::for_teacher(
        "repair",
        "The time ran out before a change passed the full check. --repair-time allows more."));
  if (!is_fully_checked) return tried;
  const std::string path = intake.path_of(file);
  tried.repair = repair_of(builder, path, original, *draft, summary.boards);
  if (extension_of(path) == ".ipynb") tried.notes.push_back({"repair", say("patch-of-notebook")});
  if (is_wide) tried.notes.push_back({"repair", say("patch-of-wide-text")});
  return tried;
}

// The files share the budget, and the best result stands.
TriedEdits try_in_each_file(Builder& builder, const Editing& editing, const Intake& intake,
                            RepairPlan plan, ParsedFiles& parsed) {
  const auto files = own_files(intake.prepared.attempt, "");
  plan.most_edits /= (files.size() + 1) / 2;  // together they get that of two lone sources
  TriedEdits best{{End::unrepeatable}};       // the worst end
  std::uint64_t edits = 0;
  bool has_more_edits = false;
  for (const auto& [file, text] : files) {
    TriedEdits tried = try_in_file(builder, editing, intake, file, plan, parsed);
    edits += tried.summary.edits;
    has_more_edits = has_more_edits || tried.summary.has_more_edits;
    const bool is_late = tried.summary.end == End::out_of_time;
    if (tried.summary.end < best.summary.end || (is_late && best.places.empty()))
      best = std::move(tried);
    if (is_late || best.summary.end == End::mended) break;
  }
  best.summary.edits = edits;
  best.summary.has_more_edits = has_more_edits;
  return best;
}

}  // namespace

std::vector<Board> failed_boards(const Trial& trial) {
  std::vector<Board> boards;
  for (const auto* failures : {&trial.findings, &trial.evidence.failed}) {
    for (const Counterexample& found : *failures) boards.push_back(found.board);
  }
  return boards;
}

TriedEdits try_edits(Builder& builder, const Intake& intake, const Trial& trial,
                     std::span<const Board> boards, ParsedFiles& parsed) {
  // Listing copies the source for each edit, and a solution is a small part of this.
  constexpr std::size_t kLongestSource = 64 << 10;
  const Attempt& attempt = intake.prepared.attempt;
  const Editing* editing = editing_of(builder.toolchain(attempt.language).language);
  if (editing == nullptr || trial.runners.interface == Interface::variant) return {{End::language}};
  if (whole_source(attempt).size() > kLongestSource) return {{End::too_large}};
  if (intake.result.only_sanitizers_saw()) return {{End::sanitizers_only}};
  if (trial.is_erratic && !intake.result.has_note("uninitialised")) return {{End::random}};
  try {
    return try_in_each_file(builder, *editing, intake,
                            plan_for(builder.settings(), intake, trial, boards), parsed);
  } catch (const NoParser& error) {
    return {.summary = {End::no_parser},
            .notes = {
                Note::for_teacher("repair", std::string("No change was tried: ") + error.what())}};
  } catch (const Interrupted&) {
    return {{End::interrupted}};
  }
}

}  // namespace puyo
