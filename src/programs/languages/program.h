#pragma once

#include <optional>
#include <stdexcept>
#include <string>

#include "programs/languages/builder.h"
#include "programs/languages/project.h"
#include "programs/languages/runner_protocol.h"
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
  std::string setting = {};     // NAME=value, for its environment
  Project project = {};
};

enum class Interface {
  whole_program,  // reads a board and prints its answer
  variant,        // has functions that our driver calls, on one board or on a batch
};

// Whoever starts one of its policies gives that a folder of its own.
struct Program {
  Policy fresh;                // of a variant, this starts its driver
  std::optional<Policy> warm;  // see programs/languages/runner_protocol.h
  Limits limits;
  Reading reading;
  Path build_folder;
  MachineLock* machine_lock = nullptr;
  bool starts_slowly = false;  // a fresh process costs as much as a hundred warm boards
  Interface interface = Interface::whole_program;
  std::size_t boards_in_request = kBoardsInRequest;  // that its warm runner can take
  bool is_judged_fresh = false;  // then only watching and repair use its warm runner
  ColourSet colours = {};        // of the boards that it may be given
};

// With NAME=value in its environment, in the place of any other value.
Program with_variable(Program program, const std::string& variable);

struct Prepared {
  std::optional<Program> program;  // nothing if it did not compile
  std::string compiler_output;
  Attempt attempt = {};
  std::string source_name = {};  // under which a lone source was built

  // For callers that know that it compiled.
  const Program& built() const {
    if (!program) throw std::logic_error("there is no program");
    return *program;
  }
};

// The language's toolchain must not be missing.
Prepared prepare(Builder& builder, const Attempt& attempt);

// What the families prepare with.

Words build_command(const Toolchain& toolchain, const Attempt& attempt, const Words& files);
// In C or C++, compiles one file into an object file.
Words object_command(const Toolchain& toolchain, const Attempt& attempt, const std::string& file,
                     const std::string& object);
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

// Builds the job, and gives the row's run command in that build.
Prepared prepare_job(Builder& builder, const Toolchain& toolchain, const BuildJob& job,
                     NamedValues values = {});

// The program's command with this runner before its source. Nothing if the command
// does not name the source.
std::optional<Policy> under_script(const Program& program, const Words& run, const Path& runner);

Policy in_folder(Policy policy, const Path& folder);

}  // namespace puyo
