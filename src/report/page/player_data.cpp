#include "report/page/player_data.h"

#include <nlohmann/json.hpp>

#include "base/text/utf8.h"
#include "report/page/playback.h"

namespace puyo {
namespace {

using Event = Frame::Event;
using Json = nlohmann::json;

std::string caption(const Frame& frame, const std::string& ending) {
  const std::initializer_list<MessageArgument> facts{{"step", frame.step}, {"line", frame.line}};
  switch (frame.event) {
    case Event::start: return say("frame-start");
    case Event::about_to_pop: return say("frame-about-to-pop", facts);
    case Event::popped: return say("frame-popped", facts);
    case Event::popped_and_moved: return say("frame-popped-and-moved", facts);
    case Event::fallen: return say("frame-fallen", facts);
    case Event::nothing_falls: return say("frame-nothing-falls", facts);
    case Event::fallen_wrongly: return say("frame-fallen-wrongly", facts);
    case Event::changed:
      return frame.line > 0 ? say("frame-line-writes", facts) : say("frame-changed", facts);
    case Event::unchanged: return say("frame-unchanged", facts);
    case Event::unfollowed: return say("frame-unfollowed") + ' ' + ending;
    case Event::end: break;
  }
  return frame.step == 0 ? say("frame-nothing-pops") + ' ' + ending : ending;
}

std::string ending_of(const Outcome& outcome) {
  return outcome.kind == Outcome::Kind::answer ? say("frame-says", {{"answer", outcome.answer}})
                                               : say("frame-no-answer");
}

void add_cells(const char* key, const std::bitset<kCells>& cells, Json& json) {
  if (cells.any()) json[key] = cells_in(cells);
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
  json["sides"].push_back(side_data(say("side-rules"), playback.rules,
                                    say("frame-answer", {{"answer", playback.rules.back().step}})));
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
    return playback_data(playback_of(found), say("side-own-board"), ending_of(found.outcome));
  if (!diagnosis || !diagnosis->fault_outcome || !diagnosis->fault_outcome->trace)
    return player_data(found.rules, std::nullopt);
  const Outcome& outcome = *diagnosis->fault_outcome;
  return player_data(found.rules, Replay{say("side-fault", {{"name", diagnosis->id}}),
                                         *outcome.trace, ending_of(outcome)});
}

}  // namespace puyo
