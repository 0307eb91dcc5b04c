#pragma once

#include <optional>
#include <string>

#include "programs/languages/builder.h"
#include "programs/languages/project.h"
#include "programs/sandbox/child.h"

namespace puyo {

enum class AnswerPlace { alone, last_word, first_word, last_number };  // in the output

// How a program's run is turned into an outcome.
struct Reading {
  AnswerPlace answer = AnswerPlace::alone;
  bool any_exit_code = false;  // after some output
};

// One way to build and read a submission: as it is, or with workarounds.
struct Attempt {
  std::string language;
  std::string source;  // UTF-8, unless it is an executable
  Words flags = {};    // added to the build command
  Reading reading = {};
  std::string saved_name = {};  // without its extension
  bool is_static = true;        // if the build command says so
  bool for_batches = false;     // with its batch runner, even under --runner fresh
  std::string setting = {};     // NAME=value, for its environment
  Project project = {};
};

enum class Interface {
  whole_program,  // reads a board and prints its answer
  variant,        // has functions that our driver calls, on one board or on a batch
};

// Each runner gives the policies a folder of its own.
struct Program {
  Policy fresh;
  std::optional<Policy> warm;
  Limits limits;
  Reading reading;
  Path build_folder;
  MachineLock* machine_lock = nullptr;
  bool starts_slowly = false;  // a fresh process costs as much as a hundred warm boards
  Interface interface = Interface::whole_program;
  std::optional<Policy> batch = std::nullopt;  // see programs/languages/batch_protocol.h
};

struct Prepared {
  std::optional<Program> program;  // nothing if it did not compile
  std::string compiler_output;
  Attempt attempt = {};
};

// The language's toolchain must not be missing.
Prepared prepare(Builder& builder, const Attempt& attempt);

// What the families prepare with.

Words build_command(const Toolchain& toolchain, const Attempt& attempt, const Words& files);
// The row's build of a project, or of a lone source under this name.
BuildJob source_job(const Toolchain& toolchain, const Attempt& attempt, const std::string& name);

// Compiles all its files, in C or C++, into one object file.
BuildJob object_job(const Toolchain& toolchain, const Attempt& attempt, const std::string& object,
                    const Words& flags);

// With the language's limits, and no warm runner. In `command`, {build}, {memory} and the names in
// `values` are replaced.
using NamedValues = std::map<std::string, std::string>;
Program program_in(Builder& builder, const Toolchain& toolchain, const Path& build_folder,
                   const Words& command, NamedValues values = {});

// The program's command with these words before its source, to serve requests. Nothing if the
// command does not name the source.
std::optional<Policy> under_script(const Program& program, const Words& run, const Words& words);

Policy in_folder(Policy policy, const Path& folder);

}  // namespace puyo
