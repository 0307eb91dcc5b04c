#pragma once

#include <memory>
#include <string>
#include <string_view>
#include <vector>

#include "diagnosis/repair/syntax.h"
#include "programs/languages/program.h"

namespace puyo {

// A language's parser is missing, or has failed.
struct NoParser : std::runtime_error {
  using std::runtime_error::runtime_error;
};

// A collection that a loop consumes.
struct Consumed {
  std::string name;  // or any expression, if the loop goes over it
  std::string type;
  bool is_gone_over = false;  // by a loop that takes each element in turn
  Words keys;                 // how the loop reaches into elements: ".row", "[0]"
  std::string_view source;
};

// One way to put it in order.
struct Sorting {
  std::string statement;         // before the loop
  std::string replacement = {};  // or in the place of what is gone over
  std::string header = {};       // a line that the file needs for it
};

// How many edits are built into one program, of which the warm runner's setting chooses one by
// its number, from 1.
struct Switch {
  std::string_view number;  // an expression
  std::string_view prologue;
  std::string_view epilogue;
  Words flags;           // for a quick build with short messages
  bool reaches_globals;  // their first values need not be constants
  // What to give a variable of this type that has no first value, if the compiler minds.
  std::string_view (*zero)(std::string_view type) = nullptr;
};

// What repair needs of a language. Each family's editing.cpp has it.
struct Editing {
  enum class Dialect { c_or_cpp, java, python };
  Dialect dialect;
  std::string (*describe)(Builder&, const Attempt&);  // as diagnosis/repair/syntax.h says
  std::vector<Sorting> (*sortings)(const Consumed&);
  // Without one, the warm runner's setting is the edited source.
  std::optional<Switch> run_time_switch = std::nullopt;

  // And semicolons and declarations.
  bool has_braces() const { return dialect != Dialect::python; }
};

// Null if the language cannot be edited.
const Editing* editing_of(const Language& language);
const Editing* native_editing(const Language& language);
const Editing* jvm_editing(const Language& language);
const Editing* python_editing(const Language& language);

// Throws NoParser.
std::shared_ptr<const Syntax> parse_source(Builder& builder, const Editing& editing,
                                           const Attempt& attempt);

// Runs one of our parsers as a compiler would be run, in a folder that has the source. `command`
// names it as the language's row does.
std::string run_parser(Builder& builder, const Attempt& attempt, const Words& command,
                       const Words& readable);

}  // namespace puyo
