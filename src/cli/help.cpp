#include "cli/help.h"

#include <fmt/format.h>

#include <algorithm>
#include <span>

#include "cli/arguments.h"
#include "report/terminal/layout.h"

namespace puyo {
namespace {

std::string two_columns(const std::vector<Choice>& rows) {
  std::size_t width = 0;
  for (const auto& row : rows) width = std::max(width, row.name.size());
  std::string text;
  for (const auto& [term, meaning] : rows) {
    text += meaning.empty() ? "  " + term + '\n'
                            : fmt::format("  {:<{}}  {}", term, width, wrapped(meaning, width + 4));
  }
  return text;
}

std::string example_text(const Example& example) {
  return fmt::format("  # {}\n  puyocheck {}\n", example.purpose, example.command);
}

}  // namespace

std::string usage_of(const Command& command) {
  return "puyocheck " + command.name + (command.options.empty() ? "" : " [OPTION...]") +
         (command.operands.empty() ? "" : ' ' + command.operands);
}

std::string usage_of(const Option& option) {
  return (option.letter == '\0' ? "" : fmt::format("-{}, ", option.letter)) + "--" + option.name +
         (option.value_name.empty() ? "" : ' ' + option.value_name);
}

std::string program_help(const std::vector<Command>& commands) {
  std::string examples;
  for (const Command& command : std::span(commands).first(3))
    examples += example_text(command.examples[0]);
  return fmt::format(
      "Examples:\n{}\n"
      "Usage: puyocheck COMMAND [OPTION...]\n"
      "Evaluates, grades and fuzzes for Baekjoon problem 11559, Puyo Puyo.\n\n"
      "Commands:\n{}\n"
      "Exit codes, the first that applies:\n{}\n"
      "'puyocheck COMMAND --help' says more; 'puyocheck --version' gives the version.\n",
      examples, two_columns(choices_of(commands)), two_columns(exit_codes()));
}

std::string command_help(const Command& command) {
  std::string examples;
  for (const Example& example : command.examples) examples += example_text(example);
  std::vector<Choice> rows;
  for (const Option& option : command.options) {
    rows.push_back({usage_of(option), option.help});
    if (!option.explains_choices()) continue;
    for (const Choice& choice : option.choices)
      rows.push_back({"    " + choice.name, choice.meaning});
  }
  rows.push_back({"--help", "show this text"});
  return fmt::format("Examples:\n{}\nUsage: {}\n{}\nOptions:\n{}", examples, usage_of(command),
                     wrapped(command.description, 0), two_columns(rows));
}

}  // namespace puyo
