#include "report/terminal/submission_text.h"

#include <fmt/format.h>

#include <algorithm>
#include <boost/algorithm/string/replace.hpp>
#include <utility>

#include "base/text/ascii.h"
#include "base/text/utf8.h"
#include "base/text/wording.h"
#include "report/terminal/drawing.h"
#include "report/terminal/layout.h"
#include "report/terminal/observation_text.h"
#include "report/terminal/outcome_text.h"
#include "report/terminal/repair_text.h"
#include "report/terminal/steps_text.h"
#include "results/marks.h"

namespace puyo {
namespace {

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
  const std::string start = label.empty() ? "  " : fmt::format("  {}: ", label);
  const auto width = static_cast<std::size_t>(std::clamp(style.width, 60, 100));
  return style.bold(start) + wrapped(printable(text), start.size(), width);
}

std::string said(std::string_view messages) {
  const std::string line = telling_line(messages);
  return line.empty() ? "" : ": " + printable(line);
}

// Of a project, only one file's text is kept.
std::string source_lines(const Counterexample& found, const SubmissionResult& submission,
                         const Style& style) {
  const std::vector<std::string> lines = split(submission.source_text, '\n');
  const std::vector<SourcePlace>& places = found.places;
  std::string text;
  for (const SourcePlace& place : places) {
    const bool has_text = (found.file.empty() || place.file == submission.source_path()) &&
                          place.line >= 1 && std::cmp_less_equal(place.line, lines.size());
    const std::string label = found.file.empty()
                                  ? std::to_string(place.line)
                                  : fmt::format("    {}:{}", printable(place.file), place.line);
    if (has_text) {
      text += style.faint(fmt::format("{:>6} | ", label)) +
              printable(shortened(
                  trimmed(boost::replace_all_copy(lines[place.line - 1], "\t", " ")), 160)) +
              '\n';
    } else if (!found.file.empty()) {
      text += style.faint(label) + '\n';
    }
  }
  return text.empty() ? ""
                      : (places.size() == 1 ? "  The line:\n"
                                            : "  The lines to look at, the likeliest first:\n") +
                            text;
}

std::string inside_text(const Counterexample& found, const SubmissionResult& submission,
                        const Style& style) {
  const std::string sentence = observation_text(found);
  std::string text = sentence.empty() ? "" : paragraph("", sentence, style);
  if (const auto& wrong_step = found.wrong_step) {
    const auto marks = found.observation.value_or(Observation{}).marks;
    if (sentence.empty())
      text += fmt::format("  It goes wrong at step {}, in {} (* marks the differences):\n",
                          wrong_step->step, phase_name(wrong_step->phase));
    if (wrong_step->expected != wrong_step->actual || marks.any())
      text += draw_wrong_step(*wrong_step, "by the rules", "its board", style, marks);
  }
  return text + source_lines(found, submission, style);
}

std::string counterexample_text(const Counterexample& found, const SubmissionResult& submission,
                                const Style& style) {
  const Outcome& outcome = found.outcome;
  std::string text = "  " + failure_sentence(found, "this");
  text[2] = to_upper(text[2]);
  text += is_worth_drawing(found) ? ":\n" + draw_steps(found.rules, style) : ".\n";
  text += inside_text(found, submission, style);
  const bool is_plain =
      outcome.kind == Outcome::Kind::answer && trimmed(outcome.output).size() <= 20;
  if (!is_plain && !trimmed(outcome.output).empty())
    text += quoted("Its output", outcome.output, style);
  if (!trimmed(outcome.errors).empty()) text += quoted("Its standard error", outcome.errors, style);
  if (found.outcome.kind == Outcome::Kind::memory_error)
    text += "  Only the sanitizers see this: 'grade --sanitize' shows it again.\n";
  return text;
}

std::string score_text(const SubmissionResult& submission) {
  std::vector<std::string> parts;
  parts.reserve(submission.groups.size());
  for (const GroupResult& group : submission.groups) {
    parts.push_back(
        group.share ? fmt::format("{} {}%", group.name, static_cast<int>(100 * *group.share + 1e-9))
                    : fmt::format("{} {}/{}", group.name, group.passed, group.tried));
  }
  return fmt::format("{:g} of 100 ({})", score_of(submission).value_or(0), joined(parts));
}

std::string board_to_copy(const Counterexample& found) {
  if (!found.batch.empty())
    return "  It needs the rest of its batch, which --out and --json save.\n";
  if (!is_worth_drawing(found)) return "";
  return (found.minimal ? "  The board, to copy:\n"
                        : "  The board, to copy (shrinking was cut short):\n") +
         board_text(found.board);
}

}  // namespace

std::string painted(Verdict verdict, const Style& style) {
  if (verdict == Verdict::skipped) return style.paint("1;33", verdict_name(verdict));
  return verdict == Verdict::ac ? style.good(verdict_name(verdict))
                                : style.bad(verdict_name(verdict));
}

std::string headline(const SubmissionResult& submission) {
  if (submission.verdict == Verdict::ac) return "passed " + counted(submission.passed, "board");
  if (submission.verdict == Verdict::ce)
    return "does not compile" + said(submission.compiler_output);
  if (const auto& found = submission.counterexample) {
    return failure_sentence(*found, "a") +
           (found->outcome.kind == Outcome::Kind::crash ? said(found->outcome.errors) : "");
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
  if (!submission.groups.empty() && submission.verdict != Verdict::ac)
    text += paragraph("Score", score_text(submission), style);
  for (const Note& note : submission.notes) text += paragraph("Note", note.text, style);
  if (!submission.compiler_output.empty())
    text += quoted("The compiler says", submission.compiler_output, style);
  if (const auto& found = submission.counterexample) {
    if (!submission.first_failure.empty())
      text +=
          "  The first board that it fails is at " + printable(submission.first_failure) + ".\n";
    text += counterexample_text(*found, submission, style);
    if (submission.diagnosis) text += paragraph("Why", submission.diagnosis->text, style);
    if (submission.repair) text += repair_text(*submission.repair, submission.path, style);
    text += board_to_copy(*found);
  }
  for (const Counterexample& found : submission.further_findings)
    text += '\n' + counterexample_text(found, submission, style) + board_to_copy(found);
  if (submission.repair_sought && !submission.repair) {
    text += *submission.repair_sought
                ? "  No small change was found that makes it right.\n"
                : "  Hint: --repair searches for a small change that makes it right.\n";
  }
  return text;
}

}  // namespace puyo
