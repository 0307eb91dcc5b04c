#include "report/terminal/run_text.h"

#include <fmt/format.h>

#include <algorithm>
#include <map>

#include "base/text/utf8.h"
#include "base/text/wording.h"
#include "report/terminal/layout.h"
#include "report/terminal/submission_text.h"

namespace puyo {
namespace {

std::string why(const SubmissionResult& one) {
  const std::vector<std::string> causes = one.causes();
  return causes.empty() && one.has_note("fails-sample") ? "fails-sample"
                                                        : printable(joined(causes));
}

std::string verdict_table(const RunResult& result, const Style& style) {
  const bool with_students = std::ranges::any_of(
      result.submissions, [](const SubmissionResult& one) { return one.student.has_value(); });
  std::vector<std::vector<TableCell>> rows{{say("column-verdict"), say("column-passed"),
                                            say("column-language"), say("column-student"),
                                            say("column-submission"), say("column-why")}};
  for (const SubmissionResult& one : result.submissions) {
    rows.push_back({{std::string(verdict_name(one.verdict)), painted(one.verdict, style)},
                    one.tried == 0 ? "-" : fmt::format("{}/{}", one.passed, one.tried),
                    printable(one.language),
                    printable(one.student.value_or("")),
                    printable(one.path),
                    why(one)});
  }
  for (auto& row : rows) {
    if (!with_students) row.erase(row.begin() + 3);
  }
  return table(rows);
}

std::string proof_summary(const Proof& proof) {
  switch (proof.result) {
    case Proof::Result::refuted: return "Refuted";
    case Proof::Result::undecided:
      return "Undecided: no board shows it wrong, but see what is not proved, above";
    case Proof::Result::proved: break;
  }
  return proof.gaps.empty() ? "Proved" : "Proved in part: see what is not proved, above";
}

// By label, as the text shows them.
std::vector<std::pair<std::string, std::vector<std::string>>> changes(const RunResult& result) {
  std::map<std::optional<Change>, std::vector<std::string>> names;
  std::vector<std::string> renamed;
  std::vector<std::string> still_skipped;
  for (const SubmissionResult& one : result.submissions) {
    const Verdict was = one.was.value_or(one.verdict);
    names[one.change].push_back(
        one.path +
        (is_failure(one.verdict) && was != one.verdict && one.change != Change::added
             ? fmt::format(" (was {}, now {})", verdict_name(was), verdict_name(one.verdict))
             : ""));
    if (!one.renamed_from.empty()) renamed.push_back(one.renamed_from + " to " + one.path);
    if (one.verdict == Verdict::skipped && one.is_untouched) still_skipped.push_back(one.path);
  }
  std::vector<std::pair<std::string, std::vector<std::string>>> all{
      {"regressed", names[Change::regressed]},
      {"fixed", names[Change::fixed]},
      {"still failing", names[Change::still_failing]},
      {"still skipped", still_skipped},
      {"new", names[Change::added]},
      {"renamed", renamed},
      {"gone", result.gone.value_or(std::vector<std::string>{})}};
  std::erase_if(all, [](const auto& change) { return change.second.empty(); });
  return all;
}

// One line for each kind of change, however many there are.
std::string baseline_text(const RunResult& result, const Style& style) {
  constexpr std::size_t kMostNamed = 3;  // about as many paths as fit a line
  std::string text = style.bold(change_totals(result)) + '\n';
  for (auto [label, names] : changes(result)) {
    const std::size_t more = names.size() - std::min(names.size(), kMostNamed);
    names.resize(names.size() - more);
    text += fmt::format("  {:<14} {}{}\n", label + ':', printable(joined(names)),
                        more > 0 ? " and " + with_commas(more) + " more" : "");
  }
  const auto skipped =
      std::ranges::count_if(result.submissions, &SubmissionResult::is_newly_skipped);
  if (skipped > 0)
    text += "  " + counted(skipped, "skipped submission") + " could not be compared\n";
  const auto worse = std::ranges::count_if(result.submissions, &SubmissionResult::fails_the_run);
  if (worse > 0)
    return text +
           style.bad("Regressed, or new and failing: " + counted(worse, "submission") + '.') + '\n';
  const bool is_whole = skipped == 0 && !result.partial &&
                        !result.has_note("baseline-verdicts-only") &&
                        !result.has_note("baseline-not-graded");
  return text +
         style.good(is_whole ? "Nothing got worse." : "Nothing that was compared got worse.") +
         '\n';
}

std::string news_text(const RunResult& result, const Style& style) {
  std::string text;
  for (const SubmissionResult& one : result.submissions) {
    const bool has_new_notes = !is_failure(one.verdict) && !one.is_untouched && !one.notes.empty();
    if (one.fails_the_run() || one.is_newly_skipped() || has_new_notes)
      text += brief_text(one, style) + '\n';
  }
  return text;
}

std::string verdicts_text(const RunResult& result, const Style& style) {
  std::string text;
  const bool is_single = result.submissions.size() == 1;
  for (const SubmissionResult& one : result.submissions) {
    if (is_single || one.verdict != Verdict::ac || !one.notes.empty())
      text += submission_text(one, style) + '\n';
  }
  return result.submissions.size() > 1 ? text + verdict_table(result, style) + '\n' : text;
}

}  // namespace

std::string totals(const RunResult& result) {
  if (result.submissions.size() == 1 && !result.partial) {
    if (const std::optional<Proof>& proof = result.submissions[0].proof)
      return proof_summary(*proof);
  }
  std::vector<std::string> parts;
  for (std::size_t verdict = 0; verdict < kVerdictNames.size(); ++verdict) {
    const std::size_t count = result.count(static_cast<Verdict>(verdict));
    if (count > 0)
      parts.push_back(fmt::format("{} {}", with_commas(count), kVerdictNames[verdict]));
  }
  return say("heading-submissions", {{"count", with_commas(result.submissions.size())}}) +
         (parts.empty() ? "" : ": ") + joined(parts) +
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
  std::string text = result.gone ? news_text(result, style) : verdicts_text(result, style);
  for (const Note& note : result.notes)
    text += say("title-note") + ": " + printable(note.text) + '\n';
  return text + style.bold(totals(result)) + '\n' +
         (result.gone ? baseline_text(result, style) : "");
}

}  // namespace puyo
