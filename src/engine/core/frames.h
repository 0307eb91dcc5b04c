// A play of one board, told so that a page has only to draw it.
#pragma once

#include <array>
#include <bitset>
#include <vector>

#include "engine/core/trace.h"
#include "engine/core/wrong_step.h"

namespace puyo {

struct Frame {
  enum class Event {
    start,
    about_to_pop,
    popped,
    popped_and_moved,  // puyos did not wait for the pop to end
    fallen,
    nothing_falls,
    fallen_wrongly,  // a column no longer has the same puyos in the same order
    changed,         // and no more than that is known
    unchanged,
    end,
    unfollowed,  // it goes on, but its board is not known
  };
  Event event = Event::start;
  int step = 0;
  Board board;
  std::bitset<kCells> popping = {};
  std::array<int, kCells> drops = {};  // the rows that the puyo now in each cell has just fallen

  // Of a watched program.
  int line = 0;  // that has just run, if it is known
  std::bitset<kCells> written = {};
  std::bitset<kCells> marks = {};
};

// `rules` are the right steps from the same board. By them, each step has three frames.
std::vector<Frame> frames_of(const Trace& trace, const Trace& rules);

// The steps of a candidate that followed `rules` up to `wrong_step`.
Trace trace_up_to(const WrongStep& wrong_step, Trace rules);

std::bitset<kCells> differences(const Board& a, const Board& b);

}  // namespace puyo
