#pragma once

#include <optional>
#include <vector>

#include "engine/core/candidate.h"
#include "results/observation.h"

namespace puyo {

struct Counterexample {
  Board board;
  int expected = 0;
  Trace rules;  // how the board plays out
  Outcome outcome;
  std::optional<WrongStep> wrong_step = std::nullopt;
  // It was shrunk until removing any one puyo loses the failure.
  bool minimal = false;
  // If the board fails only in a batch: the whole batch, and its index there.
  std::vector<Board> batch = {};
  std::size_t place_in_batch = 0;
  bool board_matters = true;  // not if the program never reads it
  bool passed_in_baseline = false;

  // From watching the program.
  bool watched = false;  // its board was followed, up to `wrong_step` if there is one
  std::optional<Unwatched> unwatched = std::nullopt;
  std::vector<Moment> moments = {};
  std::optional<Observation> observation = std::nullopt;
  std::optional<Loop> loop = std::nullopt;
  std::vector<MistakePlace> places = {};  // at most five, the best founded first
  std::string file = {};                  // in a project, the one that the other lines here are in

  bool has_tested_place() const {
    return !places.empty() && places[0].basis == MistakePlace::Basis::tested;
  }
  // The right answer, by a wrong step.
  bool is_wrong_step() const {
    return outcome.kind == Outcome::Kind::answer && outcome.answer == expected;
  }
  bool fails_like(const Counterexample& other) const {
    return outcome.kind == other.outcome.kind && is_wrong_step() == other.is_wrong_step() &&
           (outcome.kind == Outcome::Kind::other_output || outcome.cause == other.outcome.cause);
  }
  // It is not worth listing beside the other.
  bool repeats(const Counterexample& other) const {
    return fails_like(other) &&
           (outcome.kind != Outcome::Kind::answer ||
            (outcome.answer > expected) == (other.outcome.answer > other.expected));
  }
};

}  // namespace puyo
