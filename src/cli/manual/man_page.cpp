#include <fmt/format.h>

#include "cli/help.h"
#include "cli/manual/renderings.h"

namespace puyo {
namespace {

// roff would turn these into typographic signs, which do not work when pasted into a shell.
std::string escaped(std::string_view text) {
  std::string safe = text.starts_with('.') ? "\\&" : "";
  for (const char letter : text) {
    switch (letter) {
      case '\\': safe += "\\e"; break;
      case '-': safe += "\\-"; break;
      case '\'': safe += "\\(aq"; break;
      case '~': safe += "\\(ti"; break;
      default: safe += letter;
    }
  }
  return safe;
}

std::string item(std::string_view term, std::string_view meaning) {
  return fmt::format(".TP\n\\fB{}\\fR\n{}\n", escaped(term), escaped(meaning));
}

std::string section(const Command& command) {
  std::string text = fmt::format(".SS {}\n{}\n.PP\n.RS\n.EX\n", escaped(usage_of(command)),
                                 escaped(command.description));
  for (const Example& example : command.examples)
    text += escaped(fmt::format("# {}\npuyocheck {}\n", example.purpose, example.command));
  text += ".EE\n.RE\n";
  for (const Option& option : command.options) {
    text += item(usage_of(option), option.help);
    if (!option.explains_choices()) continue;
    text += ".RS\n";
    for (const Choice& choice : option.choices) text += item(choice.name, choice.meaning);
    text += ".RE\n";
  }
  return text;
}

}  // namespace

std::string man_sections(const std::vector<Command>& commands) {
  std::string text;
  for (const Command& command : commands) text += item(command.name, command.summary);
  text += ".SH USAGE\n";
  for (const Command& command : commands) text += section(command);
  text += ".SH EXIT STATUS\nThe first that applies:\n";
  for (const Choice& code : exit_codes()) text += item(code.name, code.meaning);
  return text;
}

}  // namespace puyo
