#include "report/page/html.h"

#include <fmt/core.h>

#include <boost/algorithm/string/replace.hpp>
#include <nlohmann/json.hpp>

#include "base/embedded/files.h"
#include "base/text/ascii.h"
#include "base/text/utf8.h"
#include "engine/core/frames.h"
#include "report/terminal/outcome_text.h"
#include "report/terminal/run_text.h"
#include "report/terminal/submission_text.h"

namespace puyo {
namespace {

using Json = nlohmann::json;

Json frame_json(const Frame& frame) {
  // By event: its caption, and when in its step it comes.
  constexpr std::array<std::pair<std::string_view, int>, 8> kEvents{{
      {"The start", 3},
      {"the ringed puyos pop", 1},
      {"popped", 2},
      {"puyos are moved before the pop is over", 2},
      {"fallen", 3},
      {"nothing falls", 3},
      {"the columns have changed", 3},
      {"the board changes", 2},
  }};
  const auto& [caption, part] = kEvents[static_cast<std::size_t>(frame.event)];
  Json json{{"time", 3 * frame.step + part - 3},
            {"cells", frame.board.letters()},
            {"caption", frame.step == 0 ? std::string(caption)
                                        : fmt::format("Step {}: {}", frame.step, caption)}};
  for (int cell = 0; cell < kCells; ++cell) {
    if (frame.popping[cell]) json["popping"].push_back(cell);
    if (frame.drops[cell] != 0) json["drops"][std::to_string(cell)] = frame.drops[cell];
  }
  return json;
}

Json replay_json(const Replay& replay, const Trace& rules) {
  Json frames = Json::array();
  for (const Frame& frame : frames_of(replay.trace, rules)) frames.push_back(frame_json(frame));
  frames.back()["caption"] =
      (frames.size() == 1 ? "Nothing pops. " : "") + printable(replay.ending) + '.';
  return {{"title", printable(replay.title)}, {"frames", frames}};
}

Json player_json(const Trace& rules, const std::optional<Replay>& other) {
  Json replays = Json::array(
      {replay_json({"By the rules", rules, fmt::format("The answer is {}", rules.chains())}, rules)});
  if (other) replays.push_back(replay_json(*other, rules));
  return replays;
}

// The solver's own steps, as far as they were seen, or else those of the diagnosed fault.
std::optional<Replay> wrong_replay(const Counterexample& found,
                                   const std::optional<Diagnosis>& diagnosis) {
  if (found.parting)
    return Replay{"This solver", trace_up_to(*found.parting, found.rules), "It has gone wrong"};
  if (!diagnosis || !diagnosis->fault_outcome) return std::nullopt;
  const Outcome& outcome = *diagnosis->fault_outcome;
  return Replay{"With the fault " + diagnosis->id, outcome.trace.value_or(Trace{}),
                "It " + what_it_did(outcome)};
}

template <class Remark>
Json note_json(const Remark& note) {
  return {{"id", printable(note.id)}, {"text", printable(note.text)}};
}

Json notes_json(const std::vector<Note>& notes) {
  Json json = Json::array();
  for (const Note& note : notes) json.push_back(note_json(note));
  return json;
}

Json submission_json(const SubmissionResult& one) {
  Json findings = Json::array();
  for (const Counterexample& found : one.findings()) {
    const Outcome& outcome = found.outcome;
    findings.push_back(
        {{"text", "On this board " + what_went_wrong(found) + '.'},
         {"input", board_text(found.board)},
         {"output",
          outcome.kind == Outcome::Kind::answer ? "" : printable_lines(trimmed(outcome.output))},
         {"errors", printable_lines(trimmed(outcome.errors))},
         {"replays",
          player_json(found.rules,
                      wrong_replay(found, findings.empty() ? one.diagnosis : std::nullopt))}});
  }
  Json causes = Json::array();
  for (const std::string& id : one.causes()) causes.push_back(printable(id));
  return {{"path", printable(one.path)},
          {"student", printable(one.student.value_or(""))},
          {"language", printable(one.language)},
          {"verdict", verdict_name(one.verdict)},
          {"passed", one.passed},
          {"tried", one.tried},
          {"change", one.change ? change_name(*one.change) : ""},
          {"headline", headline(one)},
          {"diagnosis", one.diagnosis ? note_json(*one.diagnosis) : Json()},
          {"notes", notes_json(one.notes)},
          {"causes", causes},
          {"compiler", printable_lines(one.compiler_output)},
          {"findings", findings}};
}

std::string page(const Json& data) {
  // Inside a script element, only < can end the data early.
  const std::string json = boost::replace_all_copy(data.dump(), "<", "\\u003c");
  std::string script;
  for (const char* name : {"elements", "player", "report"})
    script += embedded_file(fmt::format("src/report/page/{}.js", name));
  std::string html(embedded_file("src/report/page/page.html"));
  // From the last to the first, so that nothing put in is searched again.
  const auto put = [&](std::string_view mark, std::string_view text) {
    html.replace(html.find(mark), mark.size(), text);
  };
  put("/*SCRIPT*/", script);
  put("/*DATA*/", json);
  put("/*STYLE*/", embedded_file("src/report/page/style.css"));
  return html;
}

}  // namespace

std::string run_html(const RunResult& result) {
  Json submissions = Json::array();
  for (const SubmissionResult& one : result.submissions)
    submissions.push_back(submission_json(one));
  Json gone = Json::array();
  for (const std::string& path : result.gone.value_or(std::vector<std::string>{}))
    gone.push_back(printable(path));
  return page({{"title", result.command == "fuzz" ? "Fuzzing report" : "Grading report"},
               {"subtitle", totals(result)},
               {"notes", notes_json(result.notes)},
               {"gone", gone},
               {"submissions", submissions}});
}

std::string explain_html(const std::string& title, const Trace& rules,
                         const std::optional<Replay>& other) {
  return page({{"title", "A board, step by step"},
               {"subtitle", printable(title)},
               {"replays", player_json(rules, other)}});
}

}  // namespace puyo
