#include "report/page/player_data.h"

#include <fmt/format.h>

#include <nlohmann/json.hpp>

#include "base/text/utf8.h"
#include "report/terminal/outcome_text.h"
#include "results/playback.h"

namespace puyo {
namespace {

using Json = nlohmann::json;

std::string caption(const Frame& frame, const std::string& ending) {
  using Event = Frame::Event;
  const auto in_step = [&](std::string_view text) {
    return fmt::format("Step {}: {}", frame.step, text);
  };
  switch (frame.event) {
    case Event::start: return "The start";
    case Event::about_to_pop: return in_step("the ringed puyos pop");
    case Event::popped: return in_step("popped");
    case Event::popped_and_moved: return in_step("puyos are moved before the pop is over");
    case Event::fallen: return in_step("fallen");
    case Event::nothing_falls: return in_step("nothing falls");
    case Event::fallen_wrongly: return in_step("the columns have changed");
    case Event::changed:
      return in_step(frame.line > 0 ? fmt::format("line {} changes the board", frame.line)
                                    : "the board changes");
    case Event::unchanged: return in_step("the board stays as it was");
    case Event::unfollowed: return "Not followed further. " + ending + '.';
    case Event::end: break;
  }
  return (frame.step == 0 ? "Nothing pops. " : "") + ending + '.';
}

void add_cells(const char* key, const std::bitset<kCells>& cells, Json& json) {
  for (int cell = 0; cell < kCells; ++cell) {
    if (cells[cell]) json[key].push_back(cell);
  }
}

Json side_data(const std::string& title, const std::vector<Frame>& frames,
               const std::string& ending) {
  Json side{{"title", printable(title)}};
  for (const Frame& frame : frames) {
    Json json{{"cells", frame.board.letters()}, {"caption", printable(caption(frame, ending))}};
    if (frame.line > 0) json["line"] = frame.line;
    add_cells("popping", frame.popping, json);
    add_cells("written", frame.written, json);
    add_cells("marks", frame.marks, json);
    for (int cell = 0; cell < kCells; ++cell) {
      if (frame.drops[cell] != 0) json["drops"][std::to_string(cell)] = frame.drops[cell];
    }
    side["frames"].push_back(std::move(json));
  }
  return side;
}

Json playback_data(const Playback& playback, const std::string& title = "",
                   const std::string& ending = "") {
  Json json;
  json["sides"].push_back(side_data("By the rules", playback.rules,
                                    fmt::format("The answer is {}", playback.rules.back().step)));
  if (!playback.other.empty()) json["sides"].push_back(side_data(title, playback.other, ending));
  for (const Playback::Scene& scene : playback.scenes) {
    Json& added = json["scenes"].emplace_back(Json{{"frames", {scene.rules, scene.other}}});
    add_cells("differing", scene.differing, added);
  }
  if (playback.wrong_scene) json["wrongScene"] = *playback.wrong_scene;
  return json;
}

}  // namespace

Json player_data(const Trace& rules, const std::optional<Replay>& other) {
  if (!other) return playback_data(playback_of(rules));
  return playback_data(playback_of(rules, other->trace), other->title, other->ending);
}

Json player_data(const Counterexample& found, const std::optional<Diagnosis>& diagnosis) {
  if (found.watched || found.wrong_step)
    return playback_data(playback_of(found), "Its own board", "It " + what_it_did(found.outcome));
  if (!diagnosis || !diagnosis->fault_outcome || !diagnosis->fault_outcome->trace)
    return player_data(found.rules, std::nullopt);
  const Outcome& outcome = *diagnosis->fault_outcome;
  return player_data(found.rules, Replay{"With the fault " + diagnosis->id, *outcome.trace,
                                         "It " + what_it_did(outcome)});
}

}  // namespace puyo
