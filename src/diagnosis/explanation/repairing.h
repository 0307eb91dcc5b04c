#pragma once

#include <map>
#include <memory>
#include <span>

#include "diagnosis/repair/syntax.h"
#include "judge/grading/intake.h"
#include "judge/trial/trial.h"

namespace puyo {

struct TriedEdits {
  EditSearch summary;
  std::vector<MistakePlace> places = {};  // with the project's names for its files
  std::optional<Repair> repair = std::nullopt;
  std::vector<Note> notes = {};
};

// By the project's names for them. Null for one that cannot be parsed.
using ParsedFiles = std::map<std::string, std::shared_ptr<const Syntax>>;

// The counterexample first.
std::vector<Board> failed_boards(const Trial& trial);

// Searches for a change that mends the trial's failure. It gets the full check and a patch if the
// settings ask for a repair. `boards` are those of the trial. `parsed` keeps the files that it
// parses.
TriedEdits try_edits(Builder& builder, const Intake& intake, const Trial& trial,
                     std::span<const Board> boards, ParsedFiles& parsed);

}  // namespace puyo
