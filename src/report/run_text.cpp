#include "report/run_text.h"

#include <fmt/core.h>

#include <algorithm>

#include "core/ascii.h"
#include "core/utf8.h"
#include "core/wording.h"
#include "report/drawing.h"
#include "report/layout.h"
#include "report/outcome_text.h"
#include "report/steps_text.h"
#include "solvers/bfs.h"

namespace puyo {
namespace {

std::string painted(Verdict verdict, const Style& style) {
  if (verdict == Verdict::skipped) return style.paint("1;33", verdict_name(verdict));
  return verdict == Verdict::ac ? style.good(verdict_name(verdict))
                                : style.bad(verdict_name(verdict));
}

// The bar keeps a program's words from passing for ours, or for a command to a CI runner.
std::string quoted(std::string_view title, std::string_view text, const Style& style) {
  constexpr std::size_t kEachEnd = 8;
  std::vector<std::string> lines = split(without_trailing(text, "\r\n"), '\n');
  if (lines.size() > 2 * kEachEnd + 1) {
    lines.erase(lines.begin() + kEachEnd + 1, lines.end() - kEachEnd);
    lines[kEachEnd] = "[...]";
  }
  std::string block = fmt::format("  {}:\n", title);
  for (const std::string& line : lines) {
    block += style.faint("    | ") + printable_lines(shortened(without_trailing(line, "\r"), 200)) +
             '\n';
  }
  return block;
}

std::string paragraph(std::string_view label, std::string_view text, const Style& style) {
  const std::string start = fmt::format("  {}: ", label);
  const auto width = static_cast<std::size_t>(std::clamp(style.width, 60, 100));
  return style.bold(start) + wrapped(printable(text), start.size(), width);
}

std::string counterexample_text(const Counterexample& found, const Style& style) {
  const Outcome& outcome = found.outcome;
  std::string text = fmt::format("  On this board of {} {}:\n",
                                 counted(count_puyos(found.board), "puyo"), what_went_wrong(found));
  text += draw_steps(bfs::trace(found.board), style);
  if (const auto& parting = found.parting) {
    text += fmt::format("  It goes wrong at step {}, in {} (* marks the differences):\n",
                        parting->step, phase_name(parting->phase));
    text += draw_parting(*parting, "right", "yours", style);
  }
  const bool is_plain =
      outcome.kind == Outcome::Kind::answer && trimmed(outcome.output).size() <= 20;
  if (!is_plain && !trimmed(outcome.output).empty())
    text += quoted("Its output", outcome.output, style);
  if (!trimmed(outcome.errors).empty()) text += quoted("Its standard error", outcome.errors, style);
  if (found.kind == FailureKind::memory)
    text += "  Only the sanitizers see this: 'grade --sanitize' shows it again.\n";
  if (!found.batch.empty())
    return text + "  It needs the rest of its batch, which --out and --json save.\n";
  const bool is_least = found.minimal || found.board == Board{};
  return text +
         (is_least ? "  The board, to copy:\n"
                   : "  The board, to copy (shrinking was cut short):\n") +
         board_text(found.board);
}

std::string reason(const SubmissionResult& submission) {
  std::vector<std::string> ids;
  if (submission.diagnosis) ids.push_back(submission.diagnosis->id);
  for (const Note& note : submission.notes) {
    if (std::count(ids.begin(), ids.end(), note.id) == 0 && note.id != "search")
      ids.push_back(note.id);
  }
  return printable(joined(ids));
}

std::string verdict_table(const RunResult& result, const Style& style) {
  const auto has_student = [](const SubmissionResult& one) { return one.student.has_value(); };
  const bool with_students =
      std::any_of(result.submissions.begin(), result.submissions.end(), has_student);
  std::vector<std::vector<TableCell>> rows{
      {"verdict", "passed", "language", "student", "submission", "why"}};
  for (const SubmissionResult& one : result.submissions) {
    rows.push_back({{std::string(verdict_name(one.verdict)), painted(one.verdict, style)},
                    one.tried == 0 ? "-" : fmt::format("{}/{}", one.passed, one.tried),
                    printable(one.language),
                    printable(one.student.value_or("")),
                    printable(one.path),
                    reason(one)});
  }
  for (auto& row : rows) {
    if (!with_students) row.erase(row.begin() + 3);
  }
  return table(rows);
}

// By label, as the text shows them.
std::vector<std::pair<std::string, std::vector<std::string>>> changes(const RunResult& result) {
  std::vector<std::pair<std::string, std::vector<std::string>>> all{
      {"regressed", result.paths_with(Change::regressed)},
      {"fixed", result.paths_with(Change::fixed)},
      {"still failing", result.paths_with(Change::still_failing)},
      {"new", result.paths_with(Change::added)},
      {"gone", result.gone.value_or(std::vector<std::string>{})}};
  std::erase_if(all, [](const auto& change) { return change.second.empty(); });
  return all;
}

std::string baseline_text(const RunResult& result, const Style& style) {
  std::string text = style.bold(change_totals(result)) + '\n';
  for (const auto& [label, paths] : changes(result)) {
    for (const std::string& path : paths)
      text += fmt::format("  {:<14} {}\n", label + ':', printable(path));
  }
  for (const SubmissionResult& one : result.submissions) {
    const Verdict was = one.was.value_or(one.verdict);
    if (one.change != Change::still_failing || was == one.verdict) continue;
    text += fmt::format("  {} was {} and is now {}\n", printable(one.path), verdict_name(was),
                        verdict_name(one.verdict));
  }
  if (const std::size_t skipped = result.count(Verdict::skipped))
    text += "  " + counted(skipped, "skipped submission") + " could not be compared\n";
  const auto worse = std::count_if(result.submissions.begin(), result.submissions.end(),
                                   std::mem_fn(&SubmissionResult::fails_the_run));
  return text +
         (worse == 0
              ? style.good("Nothing got worse.")
              : style.bad("Regressed, or new and failing: " + counted(worse, "submission") + '.')) +
         '\n';
}

}  // namespace

std::string headline(const SubmissionResult& submission) {
  if (submission.verdict == Verdict::ac) return "passed " + counted(submission.passed, "board");
  if (submission.verdict == Verdict::ce) return "does not compile";
  if (const auto& found = submission.counterexample) {
    return fmt::format("on a board of {} {}", counted(count_puyos(found->board), "puyo"),
                       what_went_wrong(*found));
  }
  return submission.notes.empty() ? "was not run" : printable(submission.notes[0].text);
}

std::string submission_text(const SubmissionResult& submission, const Style& style) {
  std::string text = fmt::format("{} {}", painted(submission.verdict, style),
                                 style.bold(printable(submission.path)));
  if (submission.student) text += " by " + printable(*submission.student);
  if (submission.tried > 0) {
    text += fmt::format(": passed {} of {}{}", with_commas(submission.passed),
                        counted(submission.tried, "board"),
                        submission.tried < submission.total ? " tried" : "");
  }
  text += '\n';
  if (submission.diagnosis) text += paragraph("Why", submission.diagnosis->text, style);
  for (const Note& note : submission.notes) text += paragraph("Note", note.text, style);
  if (!submission.compiler_output.empty())
    text += quoted("The compiler says", submission.compiler_output, style);
  if (submission.counterexample) text += counterexample_text(*submission.counterexample, style);
  for (const Counterexample& found : submission.further_findings)
    text += '\n' + counterexample_text(found, style);
  return text;
}

std::string totals(const RunResult& result) {
  std::vector<std::string> parts;
  for (std::size_t verdict = 0; verdict < kVerdictNames.size(); ++verdict) {
    const std::size_t count = result.count(static_cast<Verdict>(verdict));
    if (count > 0)
      parts.push_back(fmt::format("{} {}", with_commas(count), kVerdictNames[verdict]));
  }
  return counted(result.submissions.size(), "submission") + (parts.empty() ? "" : ": ") +
         joined(parts) +
         (result.shard ? fmt::format(" (shard {}/{})", result.shard->index, result.shard->count)
                       : "") +
         (result.partial ? " (partial: the run did not finish)" : "");
}

std::string change_totals(const RunResult& result) {
  std::vector<std::string> parts;
  for (const auto& [label, paths] : changes(result))
    parts.push_back(with_commas(paths.size()) + ' ' + label);
  return "Since the baseline: " + (parts.empty() ? "no change" : joined(parts));
}

std::string run_text(const RunResult& result, const Style& style) {
  std::string text;
  const bool is_single = result.submissions.size() == 1;
  for (const SubmissionResult& one : result.submissions) {
    if (is_single || one.verdict != Verdict::ac || !one.notes.empty())
      text += submission_text(one, style) + '\n';
  }
  if (result.submissions.size() > 1) text += verdict_table(result, style) + '\n';
  for (const Note& note : result.notes) text += "Note: " + printable(note.text) + '\n';
  return text + style.bold(totals(result)) + '\n' +
         (result.gone ? baseline_text(result, style) : "");
}

}  // namespace puyo
