#pragma once

#include <optional>
#include <string>

#include "judge/languages/builder.h"
#include "judge/sandbox/child.h"

namespace puyo {

enum class AnswerPlace { alone, last_word, first_word, last_number };  // in the output

// How a program's run is turned into an outcome.
struct Reading {
  AnswerPlace answer = AnswerPlace::alone;
  bool any_exit_code = false;
};

// One way to build and read a submission: as it is, or with workarounds.
struct Attempt {
  std::string language;
  std::string source;  // UTF-8, unless it is an executable
  Words flags = {};    // added to the build command
  Reading reading = {};
  std::string saved_name = {};  // without its extension
  bool is_static = true;        // if the build command says so
};

// Each runner gives the policies a folder of its own.
struct Program {
  Policy fresh;
  std::optional<Policy> warm;
  Limits limits;
  Reading reading;
  Path build_folder;
  bool is_variant = false;  // then `fresh` starts its driver
};

struct Prepared {
  std::optional<Program> program;  // nothing if it did not compile
  std::string compiler_output;
};

// The language's toolchain must not be missing.
Prepared prepare(Builder& builder, const Attempt& attempt);

Words build_command(const Toolchain& toolchain, const Attempt& attempt, const std::string& file);
// With the language's limits, and no warm runner.
Program program_in(Builder& builder, const Toolchain& toolchain, const Path& build_folder,
                   const Words& command);
Policy in_folder(Policy policy, const Path& folder);

}  // namespace puyo
