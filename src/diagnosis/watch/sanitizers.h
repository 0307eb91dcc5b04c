#pragma once

#include <span>
#include <string>
#include <vector>

#include "programs/languages/program.h"
#include "results/counterexample.h"

namespace puyo {

// A C or C++ submission built with ASan and UBSan, which report and carry on.
Prepared prepare_sanitized(Builder& builder, Attempt attempt);
Words sanitizer_environment();

// Turns the sanitizers' reports into causes. They cannot look up lines themselves from inside the
// sandbox.
class SanitizerReader {
 public:
  SanitizerReader(Builder& builder, Attempt attempt, Path binary);

  std::vector<Cause> findings(const std::string& errors);

 private:
  SourcePlace place_in_stack(std::span<const std::string> report);

  Builder& builder_;
  Attempt attempt_;
  Path binary_;
  Memo<SourcePlace> lines_;
};

// What the sanitizers make of a crash by a signal. Its line is 0 if they name none.
Cause cause_of_crash(Builder& builder, Attempt attempt, const Counterexample& found);

// A note for each distinct finding on these boards. `path` is what the notes call a lone source.
std::vector<Note> sanitizer_notes(Builder& builder, const Attempt& attempt, const std::string& path,
                                  std::span<const Board> boards);

}  // namespace puyo
