// The table of causes of failure that are not logic, and of what gets past each.
#pragma once

#include <optional>
#include <span>
#include <string>

#include "engine/core/candidate.h"
#include "programs/languages/program.h"

namespace puyo {

struct Symptom {
  const Language& language;
  const std::string& compiler_output;
  std::optional<Outcome> outcome;  // nothing if it did not compile
};

struct Workaround {
  KnownTopic topic;
  const char* cause;
  const char* action;
  bool (*apply)(Attempt&, const Symptom&);  // false if it cannot be the cause
  // Whether an outcome that is different, though still wrong, shows that it was the cause.
  bool any_change_counts = false;
};

std::span<const Workaround> all_workarounds();

}  // namespace puyo
