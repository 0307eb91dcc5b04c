#pragma once

#include <optional>
#include <span>
#include <string>
#include <vector>

#include "programs/languages/program.h"

namespace puyo {

enum class SanitizerUse {
  many_boards,
  one_crash,  // quick to build, and an abort or a trap is reported too
};

// A C or C++ submission built with ASan and UBSan, which report and carry on.
Prepared prepare_sanitized(Builder& builder, Attempt attempt,
                           SanitizerUse use = SanitizerUse::many_boards);
Words sanitizer_environment();

// Turns the sanitizers' reports into causes. They cannot look up lines
// themselves from inside the sandbox.
class SanitizerReader {
 public:
  SanitizerReader(Builder& builder, Attempt attempt, Path binary);

  std::vector<Cause> findings(const std::string& errors);

 private:
  SourcePlace line_of(const std::vector<std::uint64_t>& addresses);

  Builder& builder_;
  Attempt attempt_;
  Path binary_;
  Memo<SourcePlace> lines_;
};

// A note for each distinct finding on these boards. `path` is what the notes call a lone source.
std::vector<Note> sanitizer_notes(Builder& builder, const Attempt& attempt, const std::string& path,
                                  std::span<const Board> boards);

}  // namespace puyo
