#pragma once

#include <cstdint>
#include <functional>
#include <span>
#include <string>

#include "engine/core/board.h"
#include "engine/core/candidate.h"
#include "engine/core/packed_boards.h"
#include "engine/core/trace.h"

namespace puyo {

// Removes every group of four or more, and says whether there was one.
using Pop = std::function<bool(Board&)>;
using Fall = std::function<void(Board&)>;

// Every solver pops first and then lets everything fall. If nothing pops, nothing falls, even on
// a floating board.
struct Solver {
  std::string name;
  std::string summary;
  // The answers alone, by the solver's fastest way.
  std::function<void(const PackedBoards&, std::span<std::uint8_t>)> count;
  // The answers and the final boards.
  std::function<void(std::span<const Board>, std::span<Ending>)> play;
  std::function<Trace(const Board&)> trace;
  Fall fall;
  // The answers alone, from letters, if that is faster than `play`.
  std::function<void(std::span<const Board>, std::span<std::uint8_t>)> count_letters = nullptr;
};

// A solver that plays one board at a time.
Solver one_board_solver(std::string name, std::string summary,
                        const std::function<Ending(const Board&)>& play,
                        std::function<Trace(const Board&)> trace, Fall fall);

// A solver that is nothing but its two halves of a step.
Solver stepping_solver(std::string name, std::string summary, const Pop& pop, const Fall& fall);

Trace trace_steps(const Pop& pop, const Fall& fall, const Board& board);

// It shows its steps.
Candidate as_candidate(const Solver& solver);

}  // namespace puyo
