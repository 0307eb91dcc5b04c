#include "report/page/playback.h"

#include <algorithm>
#include <iterator>
#include <utility>

namespace puyo {
namespace {

using Event = Frame::Event;
using Phase = WrongStep::Phase;

// A time is the index of the rules' frame, if the rules go on for so long.
std::size_t start_of(int step) { return 3 * static_cast<std::size_t>(step) - 2; }
std::size_t end_of(int step, Phase phase) {
  return start_of(step) + (phase == Phase::popping ? 1 : 2);
}

std::size_t time_of(const Frame& frame) {
  if (frame.event == Event::about_to_pop) return start_of(frame.step);
  const bool is_pop = frame.event == Event::popped || frame.event == Event::popped_and_moved ||
                      frame.event == Event::changed;
  return end_of(frame.step, is_pop ? Phase::popping : Phase::falling);
}

class Staging {
 public:
  explicit Staging(const Trace& rules) {
    playback_.rules = frames_of(rules, rules);
    playback_.rules.push_back({Event::end, rules.chains(), rules.final_board()});
    playback_.other = {playback_.rules[0]};
    playback_.scenes = {{}};
  }

  const Board& board() const { return playback_.other.back().board; }

  // The other side waits while the rules catch up.
  void show(const Frame& frame, std::size_t time) {
    time = std::min(time, playback_.rules.size() - 1);
    while (now() + 1 < time) add_scene(now() + 1);
    playback_.other.push_back(frame);
    add_scene(std::max(time, now()));
  }
  void wait_until(std::size_t time) {
    while (now() < std::min(time, playback_.rules.size() - 1)) add_scene(now() + 1);
  }

  void mark_wrong(const std::bitset<kCells>& marks) {
    playback_.wrong_scene = playback_.scenes.size() - 1;
    playback_.other.back().marks = marks;
    playback_.scenes.back().differing = differences(playback_.rules[now()].board, board());
  }

  Playback finish(Event event) && {
    Frame last{event, playback_.other.back().step, board()};
    last.marks = playback_.other.back().marks;
    show(last, now() + 1);
    wait_until(playback_.rules.size());
    return std::move(playback_);
  }

 private:
  std::size_t now() const { return playback_.scenes.back().rules; }
  void add_scene(std::size_t time) {
    playback_.scenes.push_back({time, playback_.other.size() - 1});
  }

  Playback playback_;
};

// The changes of one step, up to the board on which it goes wrong.
std::vector<Moment> moments_in(int step, const Counterexample& found) {
  std::vector<Moment> moments;
  std::copy_if(found.moments.begin(), found.moments.end(), std::back_inserter(moments),
               [&](const Moment& moment) { return moment.step == step; });
  if (found.wrong_step && found.wrong_step->step == step) {
    while (!moments.empty() && moments.back().board != found.wrong_step->actual) moments.pop_back();
  }
  return moments;
}

// The rules end a phase as the program makes its last change of that phase.
void stage_step(int step, const Counterexample& found, Staging& staging) {
  const std::vector<Moment> moments = moments_in(step, found);
  const WrongStep* wrong_step =
      found.wrong_step && found.wrong_step->step == step ? &*found.wrong_step : nullptr;
  const Phase last_phase = wrong_step != nullptr ? wrong_step->phase : Phase::falling;
  const auto phase_of = [&](const Moment& moment) { return std::min(moment.phase, last_phase); };
  staging.wait_until(start_of(step));
  for (std::size_t at = 0; at < moments.size(); ++at) {
    const Phase phase = phase_of(moments[at]);
    const bool ends_phase = at + 1 == moments.size() || phase_of(moments[at + 1]) != phase;
    Frame frame{Event::changed, step, moments[at].board};
    frame.line = moments[at].line;
    frame.written = differences(staging.board(), frame.board);
    staging.show(frame, end_of(step, phase) - (ends_phase ? 0 : 1));
  }
  if (moments.empty() || phase_of(moments.back()) != last_phase) {
    const Board board = wrong_step != nullptr ? wrong_step->actual : staging.board();
    staging.show({board == staging.board() ? Event::unchanged : Event::changed, step, board},
                 end_of(step, last_phase));
  }
}

void stage_trace(const Trace& other, const Trace& rules, std::size_t until, Staging& staging) {
  for (const Frame& frame : frames_of(other, rules)) {
    if (frame.step > 0 && time_of(frame) <= until) staging.show(frame, time_of(frame));
  }
  staging.wait_until(until);
}

}  // namespace

Playback playback_of(const Trace& rules) {
  Playback playback = Staging(rules).finish(Event::end);
  playback.other.clear();
  if (rules.chains() == 0) playback.scenes.erase(playback.scenes.begin());
  return playback;
}

Playback playback_of(const Trace& rules, const Trace& other) {
  Staging staging(rules);
  if (other.chains() > 0)
    stage_trace(other, rules, end_of(other.chains(), Phase::falling), staging);
  Playback playback = std::move(staging).finish(Event::end);
  for (std::size_t at = 0; at < playback.scenes.size(); ++at) {
    Playback::Scene& scene = playback.scenes[at];
    scene.differing =
        differences(playback.rules[scene.rules].board, playback.other[scene.other].board);
    if (!playback.wrong_scene && scene.differing.any()) playback.wrong_scene = at;
  }
  return playback;
}

Playback playback_of(const Counterexample& found) {
  const std::optional<WrongStep>& wrong_step = found.wrong_step;
  Staging staging(found.rules);
  if (found.watched) {
    const int seen = found.moments.empty() ? 0 : found.moments.back().step;
    for (int step = 1; step <= (wrong_step ? wrong_step->step : seen); ++step)
      stage_step(step, found, staging);
  } else if (wrong_step) {
    stage_trace(trace_up_to(*wrong_step, found.rules), found.rules,
                end_of(wrong_step->step, wrong_step->phase), staging);
  }
  if (wrong_step) staging.mark_wrong(found.observation.value_or(Observation{}).marks);
  return std::move(staging).finish(wrong_step ? Event::unfollowed : Event::end);
}

}  // namespace puyo
