// How well a program does on a few fixed boards, which is all that a workaround is judged by.
#pragma once

#include <compare>
#include <optional>
#include <vector>

#include "engine/core/candidate.h"
#include "programs/languages/program.h"

namespace puyo {

struct SampleRun {
  Board board;
  Outcome outcome;
};
using Sample = std::vector<SampleRun>;

// A cause may show on few boards, so `failed` is run as well, and first.
Sample run_sample(const Candidate& program, const Board& failed, const ColourSet& colours);

// A greater one is better; the earlier members count first.
struct SampleScore {
  int credit = 0;            // for answers that follow the rules; a constant gets none
  bool reads_board = false;  // it does not do the same on every board
  int ended_well = 0;        // runs without a crash or a hang
  auto operator<=>(const SampleScore&) const = default;
};
SampleScore score_sample(const Sample& sample, const Reading& reading);

// The outcome, had the run been read in this way.
Outcome reread(Outcome outcome, const Reading& reading);

// Of the readings that forgive at least what `now` does, the one with most credit, and of equals
// the strictest. Output that could be read in two ways is read in neither.
Reading best_reading(const Sample& sample, const Reading& now);

}  // namespace puyo
