#include "engine/core/frames.h"

namespace puyo {
namespace {

bool only_erases(const Board& before, const Board& after) {
  for (int cell = 0; cell < kCells; ++cell) {
    if (after[cell] != before[cell] && after[cell] != Cell::empty) return false;
  }
  return true;
}

//   R      .      The upper two may have popped. Or the lower two did,
//   G  ->  .      and the top one fell at once.
//   R      R
bool may_hide_a_fall(const Board& before, const Step& step) {
  if (step.popped != step.fallen) return false;
  for (int cell = kColumns; cell < kCells; ++cell) {
    if (step.popped[cell] == Cell::empty || step.popped[cell - kColumns] != Cell::empty) continue;
    for (int above = cell - kColumns; above >= 0; above -= kColumns) {
      if (before[above] == step.popped[cell] && step.popped[above] == Cell::empty) return true;
    }
  }
  return false;
}

Frame fall_between(const Board& before, const Board& after, int step) {
  Frame frame{before == after ? Frame::Event::nothing_falls : Frame::Event::fallen, step, after};
  for (int column = 0; column < kColumns; ++column) {
    for (int from = kRows - 1, to = kRows - 1; from >= 0 || to >= 0; --from, --to) {
      while (from >= 0 && before.at(from, column) == Cell::empty) --from;
      while (to >= 0 && after.at(to, column) == Cell::empty) --to;
      if (from < 0 && to < 0) break;
      if (from < 0 || to < 0 || before.at(from, column) != after.at(to, column))
        return {Frame::Event::fallen_wrongly, step, after};
      frame.drops[to * kColumns + column] = to - from;
    }
  }
  return frame;
}

}  // namespace

std::vector<Frame> frames_of(const Trace& trace, const Trace& rules) {
  std::vector<Frame> frames{{Frame::Event::start, 0, trace.start}};
  for (int step = 1; step <= trace.chains(); ++step) {
    const Board& before = trace.before(step - 1);
    const auto& [popped, fallen] = trace.steps[step - 1];
    const bool is_pop = only_erases(before, popped);
    const bool is_right = step <= rules.chains() && before == rules.before(step - 1) &&
                          popped == rules.steps[step - 1].popped;
    if (is_pop && !is_right && may_hide_a_fall(before, trace.steps[step - 1])) {
      frames.push_back({Frame::Event::changed, step, popped});
      continue;
    }
    if (is_pop)
      frames.push_back({Frame::Event::about_to_pop, step, before, differences(before, popped)});
    frames.push_back(
        {is_pop ? Frame::Event::popped : Frame::Event::popped_and_moved, step, popped});
    if (is_pop || popped != fallen) frames.push_back(fall_between(popped, fallen, step));
  }
  return frames;
}

Trace trace_up_to(const WrongStep& wrong_step, Trace rules) {
  rules.steps.resize(wrong_step.step);
  rules.steps.back() = {
      wrong_step.phase == WrongStep::Phase::popping ? wrong_step.actual : wrong_step.before,
      wrong_step.actual};
  return rules;
}

std::bitset<kCells> differences(const Board& a, const Board& b) {
  std::bitset<kCells> different;
  for (int cell = 0; cell < kCells; ++cell) different[cell] = a[cell] != b[cell];
  return different;
}

}  // namespace puyo
