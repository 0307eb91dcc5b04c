#pragma once

#include <span>

#include "judge/grading/intake.h"
#include "judge/trial/trial.h"

namespace puyo {

struct TriedEdits {
  EditSearch summary;
  std::vector<MistakePlace> places = {};  // with the project's names for its files
  std::optional<Repair> repair = std::nullopt;
  std::vector<Note> notes = {};
};

// Searches for a change that mends the trial's failure. It gets the full check and a patch if the
// settings ask for a repair. `boards` are those of the trial.
TriedEdits try_edits(Builder& builder, const Intake& intake, const Trial& trial,
                     std::span<const Board> boards);

}  // namespace puyo
