#include "diagnosis/watch/first_wrong_step.h"

#include <algorithm>

namespace puyo {
namespace {

using Kind = Observation::Kind;

std::bitset<kCells> marks_in(const State& state, const StepStructure& structure) {
  std::bitset<kCells> marks;
  for (int cell = 0; cell < kCells; ++cell)
    marks[cell] =
        state.board[cell] == Cell::empty && !structure.empty_values.contains(state.values[cell]);
  return marks;
}

// After the rules' last step, nothing should change.
Step rule_of(const Trace& rules, std::size_t index) {
  return index < rules.steps.size() ? rules.steps[index]
                                    : Step{rules.final_board(), rules.final_board()};
}

StepReading unfinished_step(const StepStates& states, const Step& rule,
                            const StepStructure& structure) {
  const std::size_t fall = start_of_fall(states, structure);
  const bool is_falling = states[fall - 1].board == rule.popped && rule.popped != states[0].board;
  const Board& actual = states.back().board;
  return {is_falling
              ? WrongStep{0, WrongStep::Phase::falling, rule.popped, rule.fallen, actual}
              : WrongStep{0, WrongStep::Phase::popping, states[0].board, rule.popped, actual},
          {Kind::never_ends}};
}

}  // namespace

std::optional<StepReading> first_wrong_step(std::vector<StepStates>& steps, const Trace& rules,
                                            const StepStructure& structure, bool was_stopped,
                                            bool is_last_open) {
  const auto at_step = [&](std::size_t index, StepReading wrong) {
    wrong.wrong_step.step = static_cast<int>(index) + 1;
    if (wrong.wrong_step.phase == WrongStep::Phase::falling &&
        wrong.observation.kind != Kind::never_ends)
      wrong.observation.marks = marks_in(steps[index].back(), structure);
    steps.resize(std::min(steps.size(), index + 1));
    return wrong;
  };
  std::optional<std::size_t> first_marked;
  for (std::size_t index = 0; index < std::min<std::size_t>(steps.size(), kStepLimit); ++index) {
    const Step rule = rule_of(rules, index);
    const bool is_last = is_last_open && index + 1 == steps.size();
    if (is_last && was_stopped) {
      if (index < rules.steps.size() || steps[index].back().board != rule.fallen)
        return at_step(index, unfinished_step(steps[index], rule, structure));
    } else if (steps[index].back().board != rule.fallen) {
      return at_step(index, read_wrong_step(steps[index], rule, structure));
    } else if (!first_marked && !is_last && marks_in(steps[index].back(), structure).any()) {
      first_marked = index;
    }
  }
  const std::size_t next = std::min(steps.size(), rules.steps.size());
  const Board& end = rules.before(static_cast<int>(next));
  if (next < rules.steps.size()) {
    const Board& popped = rules.steps[next].popped;
    return at_step(next, {{0, WrongStep::Phase::popping, end, popped, end},
                          {Kind::stops_early, 0, count_puyos(end) - count_puyos(popped)}});
  }
  // Only now, since a mark that stays may also be harmless.
  if (first_marked) {
    const Step rule = rule_of(rules, *first_marked);
    return at_step(*first_marked,
                   {{0, WrongStep::Phase::falling, rule.popped, rule.fallen, rule.fallen},
                    {Kind::leaves_marks}});
  }
  if (was_stopped)
    return at_step(next, {{0, WrongStep::Phase::popping, end, end, end}, {Kind::never_ends}});
  return std::nullopt;
}

void add_moments(const StepStates& states, int step, const StepStructure& structure,
                 Counterexample& found) {
  // Each is a board in the report, and a frame that someone clicks through.
  constexpr std::size_t kMostMoments = 300;
  constexpr std::size_t kMostInAStep = 100;
  std::vector<Moment>& moments = found.moments;
  const std::size_t fall = start_of_fall(states, structure);
  const bool has_room = states.size() <= kMostInAStep && moments.size() < kMostMoments;
  const Board* shown = &states[0].board;
  for (std::size_t at = 1; at < states.size(); ++at) {
    if (states[at].board == *shown || (!has_room && at + 1 != fall && at + 1 != states.size()))
      continue;
    const bool is_one_write = states[at - 1].board == *shown;
    const SourcePlace writer = states[at].line();
    const int line = is_one_write && writer.file == found.file ? writer.line : 0;
    shown = &states[at].board;
    moments.push_back(
        {step, at < fall ? WrongStep::Phase::popping : WrongStep::Phase::falling, *shown, line});
  }
}

}  // namespace puyo
