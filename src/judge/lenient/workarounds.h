// The causes of failure that are not logic, and what gets past each. A workaround that has to
// change the user's text leaves every line where it was.
#pragma once

#include <optional>
#include <string>
#include <vector>

#include "engine/core/candidate.h"
#include "programs/languages/program.h"

namespace puyo {

struct Workaround {
  KnownTopic topic;
  Phrase cause;                     // for the student
  std::string action;               // for the teacher, after "--lenient"
  bool gives_it_the_board = false;  // which it otherwise never reads
  std::string flag = {};            // if a user can give it with --flag
};

struct Symptom {
  const Language& language;
  const std::string& compiler_output;
  std::optional<Outcome> outcome;  // on a board that it fails; nothing if it did not compile
};

struct Proposal {
  Workaround workaround;
  Attempt attempt;  // with the workaround
};

// The other builds that could help with this symptom, the likeliest first.
std::vector<Proposal> propose_builds(const Attempt& attempt, const Symptom& symptom);

// What it takes to read a program's runs in this way.
std::vector<Workaround> workarounds_of(const Reading& reading);

}  // namespace puyo
