#pragma once

#include <array>
#include <cstdint>
#include <optional>
#include <string>
#include <vector>

#include "engine/core/board.h"
#include "engine/core/wrong_step.h"
#include "results/counterexample.h"
#include "results/run_result.h"
#include "results/timing.h"

namespace puyo {

struct BoardPlace {
  std::string file;
  std::uint64_t line = 0;
  std::uint64_t number = 0;  // among the boards of that file
  std::string id = {};       // if the file gives one
};

struct Opinion {
  std::string solver;
  Outcome outcome;
  std::optional<Board> final_board;  // if it can show one
  bool dissents = false;             // from the first solver
  // Nothing if its steps on this board alone are the first solver's.
  std::optional<WrongStep> wrong_step;
  std::optional<Counterexample> shrunk = std::nullopt;
};

struct Disagreement {
  BoardPlace place;
  Board board;
  std::vector<Opinion> opinions;
  std::vector<Board> batch = {};  // that a dissenting variant was given, and this board's index
  std::size_t place_in_batch = 0;
  std::string held_to = "bfs";  // the solver whose steps count as right
};

struct WrongAnswer {
  BoardPlace place;
  Board board;
  int chains = 0;
  std::int64_t stated = 0;
  std::string stated_file;
  std::uint64_t stated_line = 0;
  std::optional<std::string> stated_text = std::nullopt;  // that is no number; `stated` is then -1
};

struct SolverTally {
  std::string name;
  double seconds = 0;  // of processor time
  std::uint64_t dissents = 0;
  Timing timing = {};
};

struct CheckResult {
  std::uint64_t files = 0;
  std::uint64_t boards = 0;
  std::uint64_t floating = 0;
  std::uint64_t stated_answers = 0;
  std::array<std::uint64_t, kMaxChains + 1> boards_by_chains{};
  std::vector<SolverTally> solvers;  // the others are compared with the first

  // Findings past a cap are counted, not kept.
  std::uint64_t disagreement_count = 0;
  std::uint64_t wrong_answer_count = 0;
  std::vector<Disagreement> disagreements;
  std::vector<WrongAnswer> wrong_answers;  // those on the smallest boards, the smallest first

  // Of the answers of --expect, or without it of all stated answers.
  std::array<std::uint64_t, kMaxChains + 1> stated_by_chains{};
  std::array<std::uint64_t, kMaxChains + 1> right_by_chains{};
  std::optional<Diagnosis> diagnosis;

  bool found_something() const { return disagreement_count + wrong_answer_count > 0; }
};

}  // namespace puyo
