#pragma once

#include <string>
#include <vector>

namespace puyo {

enum class ExitCode { ok = 0, found = 1, bad_input = 2, machine = 3, interrupted = 130 };

struct Choice {
  std::string name;
  std::string meaning = {};
};

// In the order in which they apply.
std::vector<Choice> exit_codes();

struct Option {
  std::string name;
  std::string value_name;  // empty for a switch
  std::string help;
  std::vector<Choice> choices = {};  // for help and completion
  bool repeatable = false;
  char letter = '\0';  // of its short form

  bool explains_choices() const { return !choices.empty() && !choices[0].meaning.empty(); }
};

struct Example {
  std::string command;
  std::string purpose;
};

class Arguments;
class Console;

// Parsing, help, the man page and completion are all made from this.
struct Command {
  std::string name;
  std::string operands;
  std::string summary;
  std::string description;
  std::vector<Example> examples;
  std::vector<Option> options;
  ExitCode (*run)(const Arguments&, Console&);
};

// For names that explain themselves.
std::vector<Choice> plain_choices(const std::vector<std::string>& names);

// Its help then says so.
Option repeatable(Option option);

std::vector<Option> concatenated(const std::vector<std::vector<Option>>& groups);

std::vector<Command> all_commands();

Command solve_command();
Command check_command();
Command audit_command();
Command gen_command();
Command explain_command();
Command grade_command();
Command fuzz_command();
Command prove_command();
Command bench_command();
Command serve_command();
Command report_command();
Command export_command();
Command faults_command();
Command doctor_command();

// For a command line that starts with kWorkerWord.
ExitCode run_serve_worker(const std::vector<std::string>& words, Console& console);

}  // namespace puyo
