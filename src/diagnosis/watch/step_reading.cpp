#include "diagnosis/watch/step_reading.h"

#include <algorithm>
#include <string>
#include <utility>

#include "engine/core/frames.h"
#include "search/generate/edits.h"

namespace puyo {
namespace {

using Kind = Observation::Kind;
using Phase = WrongStep::Phase;

// From the bottom up, without the gaps.
std::string puyos_in(const Board& board, int column) {
  std::string puyos;
  for (int row = kRows - 1; row >= 0; --row) {
    if (board.at(row, column) != Cell::empty) puyos += static_cast<char>(board.at(row, column));
  }
  return puyos;
}

// Each column of `part` is that of `whole`, with perhaps some puyos taken out.
bool lies_within(const Board& part, const Board& whole) {
  for (int column = 0; column < kColumns; ++column) {
    const std::string all = puyos_in(whole, column);
    std::size_t next = 0;
    for (const char puyo : puyos_in(part, column)) {
      next = all.find(puyo, next);
      if (next++ == all.npos) return false;
    }
  }
  return true;
}

// The first write after which this cell stays as it ends.
const State& last_change(std::span<const State> states, int cell) {
  std::size_t at = states.size() - 1;
  while (at > 0 && states[at - 1].board[cell] == states.back().board[cell]) --at;
  return states[at];
}

// `states` are those of the pop alone, in which puyos are only erased.
StepReading read_pop(std::span<const State> states, const Step& rule) {
  const Board& before = states[0].board;
  const Board& popped = states.back().board;
  StepReading wrong{{0, Phase::popping, before, rule.popped, popped}, {}};
  const auto erased = differences(before, popped);
  const auto due = differences(before, rule.popped);
  if (const auto extra = erased & ~due; extra.any()) {
    int cell = 0;
    while (!extra[cell]) ++cell;
    wrong.observation = {Kind::erases_too_much, 0, static_cast<int>(extra.count())};
    wrong.writer = last_change(states, cell).line();
    return wrong;
  }
  wrong.observation = {Kind::leaves_a_group, 0, static_cast<int>((due & ~erased).count())};
  for (const Group& group : find_groups(before)) {
    const auto gone = std::ranges::count_if(group, [&](int cell) { return erased[cell]; });
    if (gone > 0 && std::cmp_less(gone, group.size()))
      wrong.observation.kind = Kind::erases_part_of_a_group;
  }
  return wrong;
}

// What is wrong with the board after a fall, from the board alone.
Observation compare_falls(const Board& right, const Board& actual) {
  const int surplus = count_puyos(actual) - count_puyos(right);
  if (surplus != 0)
    return {surplus > 0 ? Kind::copies_a_puyo : Kind::loses_a_puyo, 0, std::abs(surplus)};
  if (settled(actual) == right) {
    int floating = 0;
    for (int column = 0; column < kColumns; ++column) {
      int row = kRows - 1;
      while (row >= 0 && actual.at(row, column) != Cell::empty) --row;
      floating += static_cast<int>(puyos_in(actual, column).size()) - (kRows - 1 - row);
    }
    return {Kind::leaves_a_gap, 0, floating};
  }
  const bool has_the_same = std::ranges::is_permutation(actual.letters(), right.letters());
  return {has_the_same ? Kind::reorders_puyos : Kind::overwrites_a_puyo};
}

// `states` begin with the last board that was right.
StepReading read_fall(std::span<const State> states, const Step& rule) {
  const Board& actual = states.back().board;
  return {{0, Phase::falling, states[0].board, rule.fallen, actual},
          compare_falls(rule.fallen, actual)};
}

StepReading early_fall(const StepStates& states, const Step& rule) {
  return {.wrong_step = {0, Phase::falling, states[0].board, rule.fallen, states.back().board},
          .observation = {Kind::falls_too_early},
          .writer = states[first_move(states)].line()};
}

// Whether the puyos that should have popped, and are still there, are whole groups.
bool keeps_whole_groups(const Board& before, const Step& rule, const Board& actual) {
  std::vector<Group> due = find_groups(before);
  std::erase_if(due, [](const Group& group) { return group.size() < kGroupToPop; });
  for (std::uint32_t kept = 1; kept < 1U << due.size(); ++kept) {
    Board board = rule.popped;
    for (std::size_t group = 0; group < due.size(); ++group) {
      for (const int cell : (kept >> group & 1U) != 0 ? due[group] : Group{})
        board[cell] = before[cell];
    }
    if (settled(board) == actual) return true;
  }
  return false;
}

// For a program that erases and moves by turns, so that only the step's end can be judged.
StepReading read_whole_step(const StepStates& states, const Step& rule,
                            const StepStructure& structure) {
  const Board& before = states[0].board;
  const Board& actual = states.back().board;
  StepReading wrong = read_fall(states, rule);
  if (!is_settled(actual) || !lies_within(actual, before)) return wrong;

  // So it took puyos out, and closed the gaps; but not the right ones.
  const int surplus = count_puyos(actual) - count_puyos(rule.fallen);
  const auto is_right = [&](const State& state) { return state.board == rule.fallen; };
  const std::size_t moved = first_move(states);
  // One puyo is overwritten by the move itself.
  const bool is_early =
      moved < states.size() &&
      (differences(before, rule.popped) & ~differences(before, states[moved - 1].board)).count() >
          1;
  if (lies_within(rule.fallen, actual)) {
    if (is_early && structure.erases_stale_cells) return early_fall(states, rule);
    wrong.may_be_stale = is_early;
    wrong.observation = {keeps_whole_groups(before, rule, actual) ? Kind::leaves_a_group
                                                                  : Kind::erases_part_of_a_group,
                         0, surplus};
  } else if (moved < states.size() &&
             (std::any_of(states.begin() + moved, states.end(), is_right) ||
              (is_early && !lies_within(actual, rule.fallen)))) {
    return early_fall(states, rule);
  } else if (lies_within(actual, rule.fallen)) {
    wrong.observation = {Kind::erases_too_much, 0, -surplus};
  }
  return wrong;
}

}  // namespace

std::size_t start_of_fall(const StepStates& states, const StepStructure& structure) {
  std::size_t at = 1;
  const std::size_t moved = first_move(states);
  while (at < moved && !(structure.has_erasers() && structure.movers.contains(states[at].line())))
    ++at;
  return at;
}

Board covered(Board board, const ColourSet& colours) {
  for (int cell = kCells - 1; cell >= kColumns; --cell) {
    // In few colours, the cell below may have found none that fits.
    const bool is_open = cell + kColumns >= kCells || board[cell + kColumns] != Cell::empty;
    for (const Cell colour : colours) {
      const auto joins = [&](int other) { return board[other] == colour; };
      if (is_open && board[cell] == Cell::empty && std::ranges::none_of(neighbours(cell), joins))
        board[cell] = colour;
    }
  }
  return board;
}

StepReading read_wrong_step(const StepStates& states, const Step& rule,
                            const StepStructure& structure) {
  const std::span<const State> all(states);
  const std::size_t fall = start_of_fall(states, structure);
  const bool has_popped_rightly = states[fall - 1].board == rule.popped;
  const std::size_t moved = first_move(states);
  if (!structure.has_erasers()) {
    if (states.size() == 1) return read_pop(all, rule);
    return has_popped_rightly ? read_fall(all.subspan(fall - 1), rule)
                              : read_whole_step(states, rule, structure);
  }
  const auto erases = [&](const State& state) { return structure.erasers.contains(state.line()); };
  if (std::ranges::any_of(all.subspan(moved), erases)) return early_fall(states, rule);
  if (has_popped_rightly) return read_fall(all.subspan(fall - 1), rule);
  // Its fall may have begun early without moving anything.
  if (std::ranges::any_of(all.subspan(fall), erases))
    return read_whole_step(states, rule, structure);
  StepReading wrong = read_pop(all.first(fall), rule);
  const bool had_more_groups =
      wrong.observation.kind == Kind::leaves_a_group && fall > 1 && moved < states.size();
  return had_more_groups && structure.falls == StepStructure::Falls::after_each_group
             ? early_fall(states, rule)
             : wrong;
}

}  // namespace puyo
