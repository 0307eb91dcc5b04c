#include "report/terminal/submission_text.h"

#include <fmt/format.h>

#include <boost/algorithm/string/replace.hpp>
#include <utility>

#include "base/text/ascii.h"
#include "base/text/utf8.h"
#include "base/text/wording.h"
#include "report/terminal/drawing.h"
#include "report/terminal/explanation_text.h"
#include "report/terminal/layout.h"
#include "report/terminal/outcome_text.h"
#include "report/terminal/steps_text.h"
#include "results/marks.h"
#include "results/patch_lines.h"

namespace puyo {
namespace {

// The bar keeps a program's words from passing for ours, or for a command to a CI runner.
std::string quoted(std::string_view title, std::string_view text, const Style& style) {
  // A compiler names its first error at the start, and a traceback its error at the end.
  constexpr std::size_t kEachEnd = 8;
  constexpr std::size_t kLongestLine = 200;  // about two lines of a terminal
  std::vector<std::string> lines = split(without_trailing(text, "\r\n"), '\n');
  if (lines.size() > 2 * kEachEnd + 1) {
    lines.erase(lines.begin() + kEachEnd + 1, lines.end() - kEachEnd);
    lines[kEachEnd] = "[...]";
  }
  std::string block = fmt::format("  {}:\n", title);
  for (const std::string& line : lines) {
    block += style.faint("    | ") +
             printable_lines(shortened(without_trailing(line, "\r"), kLongestLine)) + '\n';
  }
  return block;
}

std::string paragraph(std::string_view label, std::string_view text, const Style& style) {
  const std::string start = label.empty() ? "  " : fmt::format("  {}: ", label);
  return style.bold(start) + wrapped(printable(text), display_width(start), style.text_width());
}

std::string said(std::string_view messages) {
  const std::string line = telling_line(messages);
  return line.empty() ? "" : ": " + printable(line);
}

std::string plain(const std::string& text, const Style& style) {
  return text.empty() ? "" : paragraph("", text, style);
}

std::string wrong_step_text(const Counterexample& found, const Style& style) {
  const auto marks = found.observation.value_or(Observation{}).marks;
  const std::optional<WrongStep>& wrong = found.wrong_step;
  if (!wrong || (wrong->expected == wrong->actual && marks.none())) return "";
  return draw_wrong_step(*wrong, say("title-rules"), say("title-own-board"), style, marks) +
         style.faint("      " + say("legend-wrong-step") +
                     (marks.any() ? ' ' + say("legend-marks") : "")) +
         '\n';
}

std::string place_lines(const Explanation::Lines& one, const Style& style) {
  std::string text = plain(one.where, style);
  int number = one.place.line;
  for (const std::string& line : shown_code(one.place))
    text += style.faint(fmt::format("{:>6} | ", number++)) +
            boost::replace_all_copy(line, "\t", "    ") + '\n';
  return text + plain(one.why, style);
}

std::string finding_text(const Counterexample& found, const Explanation& explanation,
                         const Style& style) {
  const Outcome& outcome = found.outcome;
  std::string text = plain(explanation.what, style);
  if (is_worth_drawing(found)) {
    text += draw_steps(found.rules, style);
    if (found.expected > 0) text += style.faint("      " + say("legend-steps")) + '\n';
  }
  text += plain(explanation.inside, style) + wrong_step_text(found, style);
  // The search's sentence is about the tested places, and else says why there are only the others.
  std::string search = plain(explanation.search, style);
  for (const Explanation::Lines& one : explanation.places) {
    const auto& basis = one.place.basis;
    if (basis == MistakePlace::Basis::part ||
        (found.has_tested_place() && basis != MistakePlace::Basis::tested))
      text += std::exchange(search, "");
    text += place_lines(one, style);
  }
  text += search + plain(explanation.likeness, style) + plain(explanation.advice, style);
  constexpr std::size_t kLongestNumber = 20;  // of 64 bits, with its sign
  const bool is_plain =
      outcome.kind == Outcome::Kind::answer && trimmed(outcome.output).size() <= kLongestNumber;
  if (!is_plain && !trimmed(outcome.output).empty())
    text += quoted(say("title-output"), outcome.output, style);
  if (!trimmed(outcome.errors).empty()) text += quoted(say("title-errors"), outcome.errors, style);
  if (outcome.kind == Outcome::Kind::memory_error) text += plain(say("option-sanitize"), style);
  return text;
}

std::string repair_text(const Repair& repair, const std::string& path, const Style& style) {
  std::string text = style.bold("  " + repair_title(repair, path) + ':') + '\n';
  int previous = 0;
  for (const auto& [sign, number, code] : patch_lines(repair)) {
    if (previous > 0 && number > previous + 1) text += style.faint("   ...") + '\n';
    previous = number;
    const std::string line =
        fmt::format("{:>6} {} {}", sign == '+' ? "" : std::to_string(number), sign, code);
    text += (sign == ' ' ? style.faint(without_trailing(line, " "))
                         : style.paint(sign == '+' ? "32" : "31", line)) +
            '\n';
  }
  return text;
}

std::string score_text(const SubmissionResult& submission) {
  std::vector<std::string> parts;
  parts.reserve(submission.groups.size());
  for (const GroupResult& group : submission.groups) {
    parts.push_back(
        group.share ? fmt::format("{} {}%", translated(group.name), percent_of(*group.share))
                    : fmt::format("{} {}/{}", translated(group.name), group.passed, group.tried));
  }
  return say("score-with-groups", {{"score", fmt::format("{:g}", score_of(submission).value_or(0))},
                                   {"groups", joined(parts)}});
}

std::string proof_text(const Proof& proof, const Style& style) {
  std::string text;
  for (const auto& [title, sentences] :
       {std::pair("Proved", proof.claims), std::pair("Assumed", proof.assumptions),
        std::pair("Not proved", proof.gaps), std::pair("Tested instead", proof.tests)}) {
    if (!sentences.empty()) text += style.bold(fmt::format("  {}:", title)) + '\n';
    for (const std::string& sentence : sentences)
      text += "  - " + wrapped(printable(sentence), 4, style.text_width());
  }
  return text;
}

std::string board_to_copy(const Counterexample& found) {
  if (!found.batch.empty()) return "  " + say("option-out") + '\n';
  if (!is_worth_drawing(found)) return "";
  return (found.minimal ? "" : "  " + say("not-smallest") + '\n') + "  " + say("title-input") +
         ":\n" + board_text(found.board);
}

// The letters are short for English words, so another language adds the judge's own name.
std::string named_verdict(Verdict verdict, const Style& style) {
  if (current_locale() == Locale::en) return painted(verdict, style);
  return painted(verdict, style) + ' ' + say_if_known("page", verdict_name(verdict));
}

std::string opening(const SubmissionResult& submission, const Style& style) {
  // AC would read as proved.
  const bool is_undecided =
      submission.proof && submission.proof->result == Proof::Result::undecided;
  std::string text = fmt::format(
      "{} {}",
      is_undecided ? style.paint("1;33", "UNDECIDED") : named_verdict(submission.verdict, style),
      style.bold(printable(submission.path)));
  if (submission.student)
    text += ' ' + say("heading-student", {{"student", printable(*submission.student)}});
  if (submission.tried > 0)
    text += ": " + say("heading-passed", {{"passed", with_commas(submission.passed)},
                                          {"count", with_commas(submission.tried)}});
  text += '\n' + plain(why_grading_stopped(submission), style);
  if (!submission.groups.empty() && submission.verdict != Verdict::ac)
    text += paragraph(say("title-score"), score_text(submission), style);
  for (const Note& note : submission.notes) text += paragraph(say("title-note"), note.text, style);
  return text;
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
    return failure_summary(*found) +
           (found->outcome.kind == Outcome::Kind::crash ? said(found->outcome.errors) : "");
  }
  return submission.notes.empty() ? "was not run" : printable(submission.notes[0].text);
}

std::string why_grading_stopped(const SubmissionResult& submission) {
  if (submission.tried == submission.passed || submission.tried >= submission.total ||
      !submission.groups.empty())
    return "";
  return say("stopped-at-failures", {{"count", with_commas(submission.tried - submission.passed)}});
}

std::string brief_text(const SubmissionResult& submission, const Style& style) {
  if (!submission.counterexample) return submission_text(submission, style);
  const Counterexample& found = *submission.counterexample;
  const Explanation explanation = explanations_of(submission)[0];
  std::string text = opening(submission, style) + plain(explanation.what, style);
  if (const std::string error = telling_line(found.outcome.errors); !error.empty())
    text += quoted(say("title-errors"), error, style);
  if (!found.has_tested_place()) text += plain(explanation.inside, style);
  text += explanation.places.empty() ? plain(explanation.likeness, style)
                                     : place_lines(explanation.places[0], style);
  if (submission.repair) text += repair_text(*submission.repair, submission.path, style);
  return text + board_to_copy(found);
}

std::string submission_text(const SubmissionResult& submission, const Style& style) {
  std::string text = opening(submission, style);
  if (submission.verdict == Verdict::ce) text += plain(compile_error_sentence(submission), style);
  if (!submission.compiler_output.empty())
    text += quoted(say("title-compiler"), submission.compiler_output, style);
  if (!submission.first_failure.empty())
    text += "  " + say("first-failure", {{"place", printable(submission.first_failure)}}) + '\n';
  const std::vector<Counterexample> findings = submission.findings();
  const std::vector<Explanation> explanations = explanations_of(submission);
  for (std::size_t index = 0; index < findings.size(); ++index) {
    text += (index > 0 ? "\n" : "") + finding_text(findings[index], explanations[index], style);
    if (index == 0 && submission.repair)
      text += repair_text(*submission.repair, submission.path, style);
    text += board_to_copy(findings[index]);
  }
  if (submission.proof) text += proof_text(*submission.proof, style);
  if (submission.repair_sought != false) return text;
  if (submission.has_tested_fix()) return text + plain(say("option-repair"), style);
  if (!submission.edit_search || submission.edit_search->has_more_edits)
    return text + plain(say("option-repair-more"), style);
  return text;
}

}  // namespace puyo
