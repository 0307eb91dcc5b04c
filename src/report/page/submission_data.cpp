#include "report/page/submission_data.h"

#include <algorithm>
#include <nlohmann/json.hpp>

#include "base/text/ascii.h"
#include "base/text/utf8.h"
#include "base/text/wording.h"
#include "report/page/player_data.h"
#include "report/terminal/explanation_text.h"
#include "report/terminal/outcome_text.h"
#include "report/terminal/submission_text.h"
#include "results/marks.h"
#include "results/patch_lines.h"
#include "search/faults/fault.h"

namespace puyo {
namespace {

using Json = nlohmann::json;

Json place_data(const Explanation::Lines& one, const SubmissionResult& submission,
                const Counterexample& found) {
  const MistakePlace& place = one.place;
  return {{"where", one.where},
          {"why", one.why},
          {"is_tested", place.basis == MistakePlace::Basis::tested},
          {"line", place.line},
          {"last_line", place.last_line},
          {"code", shown_code(place)},
          {"in_source", found.file.empty() || place.file == submission.source_path()}};
}

Json finding_data(const Counterexample& found, const Explanation& explanation,
                  const SubmissionResult& one) {
  const Outcome& outcome = found.outcome;
  const bool is_drawn = is_worth_drawing(found);
  const bool has_input = is_drawn && found.batch.empty();
  Json places = Json::array();
  for (const Explanation::Lines& place : explanation.places)
    places.push_back(place_data(place, one, found));
  const auto fault = explanation.likeness.empty() ? std::nullopt : one.diagnosis;
  return {{"what", explanation.what},
          {"inside", explanation.inside},
          {"places", places},
          {"search", explanation.search},
          {"likeness", explanation.likeness},
          {"advice", explanation.advice},
          {"remark", has_input && !found.minimal ? say("not-smallest") : ""},
          {"in_source", found.file.empty() || found.file == one.source_path()},
          {"file", printable(found.file)},
          {"input", has_input ? board_text(found.board) : ""},
          {"output",
           outcome.kind == Outcome::Kind::answer ? "" : printable_lines(trimmed(outcome.output))},
          {"errors", printable_lines(trimmed(outcome.errors))},
          {"player", is_drawn ? player_data(found, fault) : Json()}};
}

bool points_into_source(const SubmissionResult& one) {
  return std::ranges::any_of(one.findings(), [](const Counterexample& found) {
    return found.watched || !found.places.empty();
  });
}

Json source_data(const std::string& source) {
  Json lines = Json::array();
  if (source.empty()) return lines;
  for (const std::string& line : split(without_trailing(source, "\r\n"), '\n'))
    lines.push_back(printable_lines(shortened(without_trailing(line, "\r"), kLongestCodeLine)));
  return lines;
}

Json repair_data(const SubmissionResult& one) {
  if (!one.repair) return {};
  Json lines = Json::array();
  for (const auto& [sign, number, text] : patch_lines(*one.repair))
    lines.push_back({{"sign", std::string(1, sign)}, {"number", number}, {"text", text}});
  return {{"text", repair_title(*one.repair, one.path)}, {"lines", lines}};
}

// For a verdict that no finding explains.
std::string opening_of(const SubmissionResult& one) {
  if (one.verdict == Verdict::ac) return say("accepted", {{"count", with_commas(one.passed)}});
  return one.verdict == Verdict::ce ? compile_error_sentence(one) : "";
}

// For an id from SubmissionResult::causes().
std::string cause_title(const std::string& id) {
  for (const ObservationName& name : kObservationNames) {
    if (name.id == id) return std::string(name.title);
  }
  for (const Topic& topic : kTopics) {
    if (topic.id == id && !topic.title.empty()) return std::string(topic.title);
  }
  for (const Fault& fault : all_faults()) {
    if (fault.name != id) continue;
    std::string wrong(without_trailing(fault.mistake(), "."));
    wrong[0] = to_lower(wrong[0]);
    return "Like a known fault: " + wrong;
  }
  std::string words = printable(id);
  std::ranges::replace(words, '-', ' ');
  constexpr std::string_view kTrait = "only when ";
  if (words.starts_with(kTrait))
    return "Its failing boards share a trait: " + words.substr(kTrait.size());
  if (!words.empty()) words[0] = to_upper(words[0]);
  return words;
}

Json causes_data(const std::vector<std::string>& ids) {
  Json causes = Json::array();
  for (const std::string& id : ids)
    causes.push_back({{"id", printable(id)}, {"title", cause_title(id)}});
  return causes;
}

// A row names a known fault in place of the wrong step, but the chart must count both: others take
// the same step without being like that fault.
Json mistakes_data(const SubmissionResult& one) {
  std::vector<std::string> ids = one.causes();
  if (one.counterexample && one.counterexample->observation) {
    const std::string step(name_of(one.counterexample->observation->kind).id);
    if (std::ranges::count(ids, step) == 0) ids.push_back(step);
  }
  for (const Topic& topic : kTopics) {
    if (topic.bearing == Topic::Bearing::obstacle) std::erase(ids, topic.id);
  }
  return causes_data(ids);
}

Json group_data(const GroupResult& group) {
  Json json{{"name", printable(translated(group.name))},
            {"passed", group.passed},
            {"tried", group.tried},
            {"total", group.total},
            {"paired", group.is_paired}};
  if (group.share) json["percent"] = percent_of(*group.share);
  if (const auto& found = group.failure) {
    // For a score, a hang does not get the whole time limit.
    const bool hangs = found->outcome.kind == Outcome::Kind::time_limit;
    json["failure"] = {{"text", hangs ? say("stopped-for-score", {{"expected", found->expected}})
                                      : outcome_sentence(*found)},
                       {"cells", found->board.letters()},
                       {"input", board_text(found->board)}};
  }
  return json;
}

}  // namespace

Json notes_data(const std::vector<Note>& notes, Reader reader) {
  Json json = Json::array();
  for (const Note& note : notes) {
    const std::string& text = reader == Reader::student ? note.for_student.english : note.text;
    if (!text.empty()) json.push_back(printable(text));
  }
  return json;
}

Json submission_data(const SubmissionResult& one, Reader reader) {
  const bool is_for_student = reader == Reader::student;
  Json findings = Json::array();
  const std::vector<Explanation> explanations = explanations_of(one);
  for (const Counterexample& found : one.findings())
    findings.push_back(finding_data(found, explanations[findings.size()], one));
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
          {"first_failure", is_for_student || one.first_failure.empty()
                                ? ""
                                : say("first-failure", {{"place", printable(one.first_failure)}})},
          {"change", one.change ? change_name(*one.change) : ""},
          {"was", one.was && one.was != one.verdict ? verdict_name(*one.was) : ""},
          {"headline", is_for_student ? "" : headline(one)},
          {"opening", opening_of(one)},
          {"stopped", why_grading_stopped(one)},
          {"notes", notes_data(one.notes, reader)},
          {"causes", is_for_student ? Json::array() : causes_data(one.causes())},
          {"mistakes", is_for_student ? Json::array() : mistakes_data(one)},
          {"compiler", printable_lines(one.compiler_output)},
          {"source", source_data(points_into_source(one) ? one.source_text : "")},
          {"repair", repair_data(one)},
          {"findings", findings}};
}

}  // namespace puyo
