// Usage: make_manual FRAME OUTPUT. Puts the commands in place of the frame's marked line.
#include <cstdio>
#include <exception>
#include <stdexcept>

#include "base/os/files.h"
#include "cli/arguments.h"
#include "cli/manual/renderings.h"
#include "programs/languages/languages.h"

int main(int argc, char** argv) try {
  using namespace puyo;
  if (argc != 3) throw std::invalid_argument("usage: make_manual FRAME OUTPUT");
  const std::string kind = extension_of(argv[2]);
  const auto render = kind == ".bash" ? bash_tables : (kind == ".zsh" ? zsh_tables : man_sections);
  // Filled in here, so that no command has to read the languages as it starts.
  std::vector<Command> commands = all_commands();
  for (Command& command : commands) {
    for (Option& option : command.options) {
      if (option.name == "language") option.choices = plain_choices(names_of(built_in_languages()));
    }
  }
  std::string text = read_file(argv[1], SIZE_MAX);
  const std::size_t mark = text.find("THE COMMANDS GO HERE");
  if (mark == text.npos) throw std::invalid_argument("the frame has no place for the commands");
  const std::size_t line = text.rfind('\n', mark) + 1;
  write_file(argv[2], text.replace(line, text.find('\n', mark) + 1 - line, render(commands)));
} catch (const std::exception& error) {
  std::fprintf(stderr, "%s\n", error.what());
  return 1;
}
