#include "report/page/submission_data.h"

#include <algorithm>
#include <nlohmann/json.hpp>

#include "base/text/ascii.h"
#include "base/text/utf8.h"
#include "base/text/wording.h"
#include "report/page/cause_title.h"
#include "report/page/player_data.h"
#include "report/terminal/observation_text.h"
#include "report/terminal/outcome_text.h"
#include "report/terminal/repair_text.h"
#include "report/terminal/submission_text.h"
#include "results/marks.h"

namespace puyo {
namespace {

using Json = nlohmann::json;

std::vector<std::string> remarks_on(const Counterexample& found) {
  std::vector<std::string> remarks;
  if (!found.batch.empty())
    remarks.emplace_back("It needs the rest of its batch, which --out and --json save.");
  else if (is_worth_drawing(found) && !found.minimal)
    remarks.emplace_back("Shrinking was cut short, so a smaller board may fail too.");
  if (found.outcome.kind == Outcome::Kind::memory_error)
    remarks.emplace_back("Only the sanitizers see this: 'grade --sanitize' shows it again.");
  return remarks;
}

Json finding_data(const Counterexample& found, const SubmissionResult& one,
                  const std::optional<Diagnosis>& diagnosis) {
  const Outcome& outcome = found.outcome;
  const bool is_drawn = is_worth_drawing(found);
  std::vector<int> lines;
  lines.reserve(found.places.size());
  const bool is_in_source = found.file.empty() || found.file == one.source_path();
  std::vector<std::string> remarks = remarks_on(found);
  for (const SourcePlace& place : found.places) {
    if (is_in_source && (found.file.empty() || place.file == found.file)) {
      lines.push_back(place.line);
    } else {
      remarks.push_back("Look at line " + std::to_string(place.line) + " of " +
                        printable(place.file) + '.');
    }
  }
  return {{"text", failure_sentence(found, "this")},
          {"wrongStep", observation_text(found)},
          {"remarks", remarks},
          {"in_source", is_in_source},
          {"file", printable(found.file)},
          {"lines", lines},
          {"input", is_drawn && found.batch.empty() ? board_text(found.board) : ""},
          {"output",
           outcome.kind == Outcome::Kind::answer ? "" : printable_lines(trimmed(outcome.output))},
          {"errors", printable_lines(trimmed(outcome.errors))},
          {"player", is_drawn ? player_data(found, diagnosis) : Json()}};
}

Json source_data(const std::string& source) {
  constexpr std::size_t kLongestLine = 500;
  Json lines = Json::array();
  if (source.empty()) return lines;
  for (const std::string& line : split(without_trailing(source, "\r\n"), '\n'))
    lines.push_back(printable_lines(shortened(without_trailing(line, "\r"), kLongestLine)));
  return lines;
}

Json repair_data(const SubmissionResult& one) {
  Json lines = Json::array();
  if (one.repair) {
    for (const ChangedLine& line : changed_lines(*one.repair))
      lines.push_back({{"number", line.number}, {"added", line.is_added}, {"text", line.text}});
    return {{"text", repair_title(*one.repair, one.path)}, {"lines", lines}};
  }
  if (!one.repair_sought) return {};
  return {{"text", *one.repair_sought
                       ? "No small change was found that makes it right."
                       : "Grading with --repair searches for a small change that makes it right."},
          {"lines", lines}};
}

Json cause_data(const std::string& id) {
  return {{"id", printable(id)}, {"title", cause_title(id).text}};
}

// A row names a known fault in place of the wrong step, but the chart must count both: others take
// the same step without being like that fault.
Json mistakes_data(const SubmissionResult& one) {
  std::vector<std::string> ids = one.causes();
  if (one.counterexample && one.counterexample->observation) {
    const std::string step(name_of(one.counterexample->observation->kind).id);
    if (std::ranges::count(ids, step) == 0) ids.push_back(step);
  }
  Json mistakes = Json::array();
  for (const std::string& id : ids) {
    if (cause_title(id).is_mistake) mistakes.push_back(cause_data(id));
  }
  return mistakes;
}

Json group_data(const GroupResult& group) {
  Json json{{"name", printable(group.name)},
            {"passed", group.passed},
            {"tried", group.tried},
            {"total", group.total}};
  if (group.share) json["share"] = *group.share;
  json["paired"] = group.is_paired;
  if (const auto& found = group.failure) {
    // For a score, a hang does not get the whole time limit.
    const bool hangs = found->outcome.kind == Outcome::Kind::time_limit;
    json["failure"] = {
        {"text", hangs ? "it was still running when it was stopped" : what_went_wrong(*found)},
        {"cells", found->board.letters()},
        {"input", board_text(found->board)}};
  }
  return json;
}

}  // namespace

Json notes_data(const std::vector<Note>& notes) {
  Json json = Json::array();
  for (const Note& note : notes) json.push_back(printable(note.text));
  return json;
}

Json submission_data(const SubmissionResult& one) {
  Json findings = Json::array();
  for (const Counterexample& found : one.findings())
    findings.push_back(finding_data(found, one, findings.empty() ? one.diagnosis : std::nullopt));
  Json causes = Json::array();
  for (const std::string& id : one.causes()) causes.push_back(cause_data(id));
  Json groups = Json::array();
  for (const GroupResult& group : one.groups) groups.push_back(group_data(group));
  const std::optional<double> score = score_of(one);
  return {{"path", printable(one.path)},
          {"student", printable(one.student.value_or(""))},
          {"id", printable(one.student_id)},
          {"is_group", one.is_group},
          {"language", printable(one.language)},
          {"verdict", verdict_name(one.verdict)},
          {"failed", is_failure(one.verdict)},
          {"passed", one.passed},
          {"tried", one.tried},
          {"total", one.total},
          {"score", score ? Json(*score) : Json()},
          {"groups", groups},
          {"late", one.late == true},
          {"first_failure", printable(one.first_failure)},
          {"change", one.change ? change_name(*one.change) : ""},
          {"was", one.was && one.was != one.verdict ? verdict_name(*one.was) : ""},
          {"headline", headline(one)},
          {"diagnosis", one.diagnosis ? printable(one.diagnosis->text) : ""},
          {"notes", notes_data(one.notes)},
          {"causes", causes},
          {"mistakes", mistakes_data(one)},
          {"compiler", printable_lines(one.compiler_output)},
          {"source", source_data(one.source_text)},
          {"repair", repair_data(one)},
          {"findings", findings}};
}

}  // namespace puyo
